//! Gathering each predicate's verb group, and settling what tags and spellings leave open.

use smallvec::SmallVec;

use super::class::Verb;
use super::language::{Form, Forms, Lemma};
use super::sentence::{Role, Word};
use super::{Class, Clause, Language};

type Positions = SmallVec<[usize; 4]>;
type Group = SmallVec<[Verb; 4]>;

/// What a word's dependents say about it.
#[derive(Clone, Default)]
struct Predicate {
    auxiliaries: Positions,
    subject: Option<usize>,
    has_object: bool,
    is_passive: bool,
    is_subordinate: bool,
    /// Whether a bare verb here would be a command.
    may_command: bool,
    /// Its verb group, or that of its latest conjunct, for the next conjunct to draw on.
    shared: Group,
}

/// The clauses of a sentence, in the order of their heads.
pub fn clauses(words: &[Word], language: &Language) -> Vec<Clause> {
    let mut predicates = predicates(words, language);
    let mut clauses = Vec::new();
    for (head, word) in words.iter().enumerate().filter(|(_, word)| !is_auxiliary(word)) {
        let first_conjunct = word.head.filter(|&first| word.role == Role::Conjunct && first < head);
        if word.forms.is_empty() && first_conjunct.is_none() && predicates[head].auxiliaries.is_empty() {
            continue;
        }
        let earlier = first_conjunct.map(|first| predicates[first].clone()).unwrap_or_default();
        let predicate = &mut predicates[head];
        let has_own_subject = predicate.subject.is_some();
        predicate.subject = predicate.subject.or(earlier.subject.filter(|_| !earlier.shared.is_empty()));
        predicate.may_command = !has_own_subject
            && !predicate.is_subordinate
            && (earlier.may_command
                || matches!(word.role, Role::Main | Role::Complement)
                || is_ungoverned_base(words, head, &earlier));

        let mut members = predicate.auxiliaries.clone();
        members.extend((!word.forms.is_empty()).then_some(head));
        let reader = Reader { words, language, predicate };
        // A copula closes a group: what follows is the verb group of a clause that is the copula's predicate.
        // None starts with *been*, though, so the *'s* of *how's it been* is no copula.
        let is_been =
            |member: usize| is_auxiliary(&words[member]) && words[member].forms == Forms::of(&[Form::Participle]);
        // Parsers also take the first verb of *be being* and *been being* for a copula.
        let is_progressive = |member: usize, next: usize| {
            (is_been(member) || words[member].forms == Forms::of(&[Form::Base]))
                && words[next].role == Role::Copula
                && words[next].forms == Forms::of(&[Form::Gerund])
        };
        let parts = members.chunk_by(|&member, &next| {
            words[member].role != Role::Copula || is_been(next) || is_progressive(member, next)
        });
        let mut groups: SmallVec<[Group; 1]> = SmallVec::new();
        for part in parts.chain(members.is_empty().then_some(&[][..])) {
            let borrowed =
                if groups.is_empty() { reader.borrowed(&earlier.shared, part, has_own_subject) } else { &[] };
            groups.push(reader.settle(borrowed, part));
        }
        for group in groups.iter().filter(|group| !group.is_empty()) {
            clauses.push(Clause {
                head,
                class: Class::of(group),
                verbs: group.iter().map(|verb| verb.position).collect(),
            });
        }
        predicate.shared = groups.swap_remove(0);
        if let Some(first) = first_conjunct.filter(|_| !predicates[head].shared.is_empty()) {
            predicates[first].shared = predicates[head].shared.clone();
        }
    }
    clauses
}

/// Whether a verb in the base form has nothing that calls for that form, as in *it is late, so go*.
fn is_ungoverned_base(words: &[Word], position: usize, earlier: &Predicate) -> bool {
    let word = &words[position];
    let is_set_apart =
        |head: usize| head > position || words[head..position].iter().any(|it| it.role == Role::Punctuation);
    word.forms == Forms::of(&[Form::Base])
        && match word.role {
            Role::Conjunct => earlier.shared.iter().all(|verb| verb.form != Form::Base),
            role => role == Role::Other && word.head.is_some_and(is_set_apart),
        }
}

fn is_auxiliary(word: &Word) -> bool {
    (word.role.is_auxiliary() || word.role == Role::Marker) && word.head.is_some()
}

fn predicates(words: &[Word], language: &Language) -> Vec<Predicate> {
    let mut predicates = vec![Predicate::default(); words.len()];
    for (position, word) in words.iter().enumerate() {
        let Some(head) = word.head else { continue };
        let predicate = &mut predicates[head];
        predicate.is_passive |= matches!(word.role, Role::Passive | Role::PassiveSubject);
        match word.role {
            Role::Marker if !language.forms(word.text).contains(Form::Infinitive) => predicate.is_subordinate = true,
            Role::Auxiliary | Role::Passive | Role::Copula | Role::Marker => predicate.auxiliaries.push(position),
            Role::Subject | Role::PassiveSubject => predicate.subject = predicate.subject.or(Some(position)),
            Role::Object => predicate.has_object = true,
            _ => {}
        }
    }
    predicates
}

struct Reader<'a> {
    words: &'a [Word<'a>],
    language: &'a Language,
    predicate: &'a Predicate,
}

impl Reader<'_> {
    /// An auxiliary is a verb, whatever its tag.
    fn forms(&self, position: usize) -> Forms {
        let word = &self.words[position];
        if word.forms.is_empty() { self.language.forms(word.text) } else { word.forms }
    }

    /// The auxiliaries that a conjunct shares with the one before it: those that call for the form it starts with.
    fn borrowed<'g>(&self, earlier: &'g [Verb], own: &[usize], has_own_subject: bool) -> &'g [Verb] {
        let up_to_be = || {
            let is_be = |verb: &Verb| verb.lemma == Lemma::Be && is_auxiliary(&self.words[verb.position]);
            earlier.iter().rposition(is_be).map(|at| at + 1)
        };
        let Some(forms) = own.first().map(|&first| self.forms(first)) else {
            let ends_in_copula = earlier.last().is_some_and(|verb| self.words[verb.position].role == Role::Copula);
            return if ends_in_copula { earlier } else { &[] };
        };
        let may_be_finite = !forms.and(Forms::FINITE).is_empty();
        let same_form =
            earlier.iter().rposition(|verb| forms.contains(verb.form) && !Forms::FINITE.contains(verb.form));
        let n_shared = match same_form {
            _ if may_be_finite && has_own_subject => None,
            Some(at) => Some(at),
            None if !may_be_finite && (forms.contains(Form::Participle) || forms.contains(Form::Gerund)) => up_to_be(),
            None => None,
        };
        &earlier[..n_shared.unwrap_or(0)]
    }

    fn settle(&self, borrowed: &[Verb], own: &[usize]) -> Group {
        let mut group = Group::from_slice(borrowed);
        for (index, &position) in own.iter().enumerate() {
            let next = own.get(index + 1).copied();
            let form = self.form(position, group.last(), next);
            group.push(Verb { position, form, lemma: self.lemma(position, form, next) });
        }
        group
    }

    fn form(&self, position: usize, previous: Option<&Verb>, next: Option<usize>) -> Form {
        use Form::{Base, Gerund, Imperative, Infinitive, Modal, Participle, Past, Present};
        let (word, forms) = (&self.words[position], self.forms(position));
        let may_command = self.predicate.may_command && !word.is_indicative;
        let preferences = match previous.map(|verb| verb.lemma) {
            Some(Lemma::Be | Lemma::Have) => [Gerund, Participle, Base, Modal, Present, Past],
            Some(_) => [Base, Gerund, Participle, Modal, Present, Past],
            None if may_command => [Base, Modal, Present, Past, Gerund, Participle],
            None if self.predicate.subject.is_none() && !is_auxiliary(word) => {
                [Base, Gerund, Participle, Modal, Present, Past]
            }
            // *'d* is *had* before what can only be a participle.
            None if next.is_some_and(|next| !self.forms(next).contains(Base)) => {
                [Past, Modal, Present, Base, Gerund, Participle]
            }
            None if self.has_plural_subject() => [Modal, Present, Past, Base, Gerund, Participle],
            None => [Modal, Past, Present, Base, Gerund, Participle],
        };
        let form = [Infinitive, Imperative].into_iter().chain(preferences).find(|&form| forms.contains(form));
        // Treebanks tag the *do* of *do n't go* either way.
        let is_do = || self.language.readings(word.text).contains(&(Lemma::Do, Base)) && next.is_some();
        match form.unwrap_or(Base) {
            Base if previous.is_none() && may_command => Imperative,
            Present if previous.is_none() && may_command && self.predicate.subject.is_none() && is_do() => Imperative,
            form => form,
        }
    }

    fn has_plural_subject(&self) -> bool {
        let verbs = &self.language.verbs;
        let is_plural = |text: &str| verbs.plural_subjects.contains(text) || text.ends_with(&verbs.third_person_ending);
        self.predicate.subject.is_some_and(|subject| is_plural(self.words[subject].text))
    }

    fn lemma(&self, position: usize, form: Form, next: Option<usize>) -> Lemma {
        let word = &self.words[position];
        let readings = |text| Some(self.language.readings(text)).filter(|readings| !readings.is_empty());
        // The spelling comes first, because lemmatisers take *'s* for *be* wherever it stands.
        let readings = readings(word.text).or_else(|| word.lemma.and_then(readings)).unwrap_or_default();
        let mut lemmas = readings.iter().filter(|reading| (reading.1 == Form::Modal) == (form == Form::Modal));
        let first = lemmas.next().map_or(Lemma::Other, |reading| reading.0);
        let before_participle = next.filter(|&next| self.forms(next).contains(Form::Participle));
        // *'d* is *did* or *had*, and *'s* is *is* or *has*.
        let is_have = |next| {
            lemmas.any(|reading| reading.0 == Lemma::Have) && (first != Lemma::Be || self.is_perfect(word, next))
        };
        // *had better go* is no perfect. The spelling must agree, since *had come* may be mistagged.
        let is_bare = |next: usize| {
            self.forms(next).contains(Form::Base)
                && !self.language.forms(self.words[next].text).contains(Form::Participle)
        };
        match first {
            _ if before_participle.is_some_and(is_have) => Lemma::Have,
            Lemma::Have if form == Form::Past && next.is_some_and(is_bare) => Lemma::Other,
            lemma => lemma,
        }
    }

    /// Whether *'s* is *has* before a participle.
    fn is_perfect(&self, word: &Word, next: usize) -> bool {
        let (verbs, predicate, verb) = (&self.language.verbs, self.predicate, &self.words[next]);
        let seems_active = predicate.has_object
            || verbs.perfect_verbs.contains(verb.text)
            || predicate.subject.is_some_and(|subject| verbs.perfect_subjects.contains(self.words[subject].text));
        is_auxiliary(verb)
            || if word.marks_voice { word.role == Role::Auxiliary } else { seems_active && !predicate.is_passive }
    }
}
