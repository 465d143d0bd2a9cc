//! Universal and Stanford dependencies, with whichever of lemmas, Penn tags and features they have.

use crate::conllu::{self, Id, Token};
use crate::tense::language::{Form, Forms};
use crate::tense::sentence::{Role, Word};
use crate::tense::{Language, Sentence};

impl Language {
    /// # Panics
    /// If a head is outside the sentence, as it never is in one that was read from a file.
    pub fn read_conllu(&self, sentence: &conllu::Sentence) -> Sentence {
        let mut words: Vec<Word> = sentence.words().map(|token| self.word(*token)).collect();
        if sentence.words().all(|token| token.upos == "_" && token.xpos == "_" && token.feats == "_") {
            self.find_untagged_verbs(&mut words);
        }
        let mut read = Sentence::new(&words, self);
        read.id = sentence.metadata("sent_id").map(str::to_owned);
        read
    }

    /// A parser's analysis of some tokens.
    pub fn read_analysis(&self, tokens: &[&str], analysis: &conllu::Analysis) -> Sentence {
        let words = tokens.iter().zip(&analysis.words).map(|(form, word)| {
            let conllu::Word { lemma, upos, xpos, feats, head, deprel, .. } = word;
            let head = Some(*head as u32);
            self.word(Token { lemma, upos, xpos, feats, head, deprel, ..Token::new(Id::Word(0), form) })
        });
        Sentence::new(&words.collect::<Vec<_>>(), self)
    }

    fn word<'a>(&self, token: Token<'a>) -> Word<'a> {
        let forms = self.token_forms(&token);
        let head = token.head.and_then(|head| head.checked_sub(1)).map(|head| head as usize);
        Word {
            text: token.form,
            lemma: Some(token.lemma).filter(|&lemma| lemma != "_"),
            forms,
            is_indicative: !forms.is_empty() && token.feature("Mood").is_some_and(|mood| mood != "Imp"),
            marks_voice: true,
            head,
            role: if token.head == Some(0) { Role::Main } else { self.role(token.deprel) },
        }
    }

    fn token_forms(&self, token: &Token) -> Forms {
        let tagged = self.tags.get(token.xpos).copied();
        let is_verb = matches!(token.upos, "VERB" | "AUX");
        // The Penn tag of *to* does not tell the preposition from the infinitive; its role does.
        if tagged == Some(Form::Infinitive) || (tagged.is_none() && !is_verb && token.feature("VerbForm").is_none()) {
            return Forms::default();
        }
        let spelt = || self.forms(token.form);
        let form = match (tagged, token.feature("Mood"), token.feature("VerbForm"), token.feature("Tense")) {
            (_, Some("Imp"), ..) => Form::Imperative,
            (Some(form), ..) => form,
            (_, _, Some("Inf"), _) | (_, Some("Sub"), _, Some("Pres")) => Form::Base,
            (_, _, Some("Ger"), _) | (_, _, Some("Part"), Some("Pres")) => Form::Gerund,
            (_, _, Some("Part"), Some("Past")) => Form::Participle,
            _ if spelt() == Forms::of(&[Form::Modal]) => Form::Modal,
            (.., Some("Past")) => Form::Past,
            (.., Some("Pres")) => Form::Present,
            (_, _, Some("Fin"), _) if spelt().contains(Form::Modal) => Form::Modal,
            _ => return spelt(),
        };
        Forms::of(&[form])
    }

    /// With no tags at all, a verb is a word that has a subject, an object or an auxiliary, or is conjoined to one,
    /// and has no copula.
    fn find_untagged_verbs(&self, words: &mut [Word]) {
        let (mut is_verb, mut has_copula) = (vec![false; words.len()], vec![false; words.len()]);
        for (head, role) in words.iter().filter_map(|word| Some((word.head?, word.role))) {
            is_verb[head] |=
                matches!(role, Role::Subject | Role::PassiveSubject | Role::Object | Role::Auxiliary | Role::Passive);
            has_copula[head] |= role == Role::Copula;
        }
        for (position, word) in words.iter_mut().enumerate() {
            let is_conjoined = word.role == Role::Conjunct && word.head.is_some_and(|first| is_verb[first]);
            is_verb[position] = (is_verb[position] || is_conjoined) && !has_copula[position];
            if is_verb[position] {
                word.forms = self.forms(word.text);
            }
        }
    }
}
