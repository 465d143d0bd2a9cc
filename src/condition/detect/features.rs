//! What each of the detector's five decisions looks at. "Before" and "after" follow the order of [`Sentence`].
//!
//! A change here changes what stored weights mean, so it needs a new `ranker::FORMAT`.

use rustc_hash::FxHashSet;

use super::linear::{Code, Features, code};
use super::sentence::{Mention, Phrase, Sentence, Word};
use crate::condition::Kind;

/// A number as one feature for each threshold it passes, so that like numbers share weights.
fn at_least(features: &mut Features, name: &str, number: usize) {
    let passed = [1, 2, 3, 4, 6, 9, 14, 22].into_iter().take_while(|&threshold| number >= threshold);
    features.extend(passed.map(|threshold: usize| code!(name, threshold)));
}

fn each_once(features: &mut Features, items: impl Iterator<Item = Code>) {
    let start = features.len();
    for item in items {
        if !features[start..].contains(&item) {
            features.push(item);
        }
    }
}

/// Each feature under each context.
fn crossed(features: &[Code], contexts: &[Code]) -> Features {
    contexts.iter().flat_map(|&context| features.iter().map(move |&feature| code!(context, feature))).collect()
}

fn count<'a>(phrases: &[Phrase<'a>], is_counted: impl Fn(&Phrase<'a>) -> bool) -> usize {
    phrases.iter().filter(|phrase| is_counted(phrase)).count()
}

impl Phrase<'_> {
    fn is_cue(&self) -> bool {
        self.role.starts_with("cue") || self.role == "alternative"
    }

    fn closes_clause(&self) -> bool {
        self.has_verb && self.has_comma || self.is_cue() || matches!(self.role, "last" | "because")
    }

    /// Whether it is set off in a way that lets it reach past the next verb.
    fn reaches_far(&self) -> bool {
        self.is_cue() || self.has_comma || self.role == "topic"
    }
}

impl Sentence<'_> {
    fn word(&self, at: usize, offset: isize, part: impl Fn(&Word) -> Code) -> Code {
        at.checked_add_signed(offset).and_then(|at| self.words.get(at)).map(part).unwrap_or_default()
    }

    fn near(&self, word: usize, offset: isize, part: impl Fn(&Phrase) -> Code) -> Code {
        let index = self.words[word].phrase.checked_add_signed(offset);
        index.and_then(|index| self.phrases.get(index)).map(part).unwrap_or_default()
    }

    fn after(&self, word: usize) -> &[Phrase<'_>] {
        &self.phrases[self.words[word].phrase + 1..]
    }

    fn before(&self, word: usize) -> &[Phrase<'_>] {
        &self.phrases[..self.words[word].phrase]
    }

    /// Is this word an event?
    pub fn event_features(&self, at: usize) -> Features {
        let word = &self.words[at];
        let [key, lemma, ending] = [|word: &Word| word.key, |word: &Word| word.lemma, |word: &Word| word.ending];
        let mut features = vec![word.lemma, code!("tag", word.tag, word.inflection), code!("ending", word.ending)];
        features.push(code!("stem", &word.form[..word.form.floor_char_boundary(4)]));
        for (side, offset) in [("before", -1), ("after", 1)] {
            let (near, far) = (self.word(at, offset, key), self.word(at, 2 * offset, key));
            features.extend([
                code!(side, self.word(at, offset, lemma)),
                code!(side, "ending", self.word(at, offset, ending)),
                code!(side, "tag", word.tag, near),
                code!(side, "own ending", word.ending, near),
                code!(side, "own", word.lemma, near),
                code!(side, "far", far),
                code!(side, "both", near, far),
            ]);
        }
        features.push(code!("around", self.word(at, -1, key), self.word(at, 1, key), word.key));
        crossed(&features, &[code!("event")])
    }

    /// The cue and its own phrase.
    fn cue_itself(&self, cue: usize) -> Features {
        let phrase = self.phrase_of(cue);
        let head = &self.words[phrase.head];
        let rest = self.words[cue + 1..phrase.words.end].iter();
        let mut features = vec![
            code!("bias"),
            code!("cue", self.words[cue].lemma),
            code!("lemma before", self.word(cue, -1, |word| word.lemma)),
            code!("head", head.lemma),
            code!("class", head.class),
            code!("ending", head.ending),
            code!("shape", phrase.shape),
            code!("endings", phrase.endings[1]),
            code!("verb", phrase.has_verb, phrase.has_event),
            code!("rest", rest.fold(Code::default(), |all, word| code!(all, word.key))),
            code!("phrase before", self.near(cue, -1, |phrase| phrase.endings[1])),
            code!("shape before", self.near(cue, -1, |phrase| phrase.shape)),
            code!("class before", self.near(cue, -1, |phrase| self.words[phrase.head].class)),
            code!("shape after", self.near(cue, 1, |phrase| code!(phrase.shape, phrase.has_event))),
        ];
        features.extend(
            [-2, -1, 1, 2].map(|offset| code!("key", (offset + 2) as usize, self.word(cue, offset, |word| word.key))),
        );
        each_once(&mut features, self.words[phrase.words.start..cue].iter().map(|word| code!("inside", word.key)));
        features
    }

    /// At which word of a phrase does a condition end? Gives the words with one of the keys, and the options: none,
    /// then each of those words.
    pub fn cue_options(&self, keys: &FxHashSet<Code>, phrase: &Phrase) -> (Vec<usize>, Vec<Features>) {
        let cues: Vec<_> = phrase.words.clone().filter(|&word| keys.contains(&self.words[word].key)).collect();
        let options = [Vec::new()].into_iter().chain(cues.iter().map(|&cue| self.cue_features(cue))).collect();
        (cues, options)
    }

    fn cue_features(&self, cue: usize) -> Features {
        let (phrase, after) = (self.phrase_of(cue), self.after(cue));
        let own = self.cue_itself(cue);
        let mut context = vec![
            code!("depth", self.words[cue].depth),
            code!("in event", self.events.iter().any(|event| (event.first..=event.last).contains(&cue))),
            code!(
                "verb after",
                after.iter().find(|next| next.has_verb).map_or(Code(0), |next| code!(next.role, next.has_event))
            ),
            code!(
                "clause after",
                after.iter().find(|next| next.closes_clause()).map_or(Code(0), |next| code!(next.role, next.has_event))
            ),
            code!("last", after.last().is_some_and(|last| last.has_event)),
            code!("main", count(after, |next| next.has_event && next.is_main).min(2)),
        ];
        let mut path = code!("no event");
        if let Some(event) = self.events.iter().find(|event| event.last > cue) {
            let (target, between) = (self.phrase_of(event.last), self.between(cue, event.last));
            path = code!(between.iter().any(|one| one.has_verb), between.iter().any(|one| one.has_comma));
            context.extend([code!("event", self.words[target.head].lemma), code!("event shape", target.shape)]);
            at_least(&mut context, "distance", between.len());
        }
        if let Some(event) = self.events.iter().rfind(|event| event.last < cue).filter(|_| self.is_reversed()) {
            // The rest of an English condition lies this way, and so does the event of one that opens its sentence.
            let between = self.between(event.last, cue);
            let classes = between.iter().rev().take(2).fold(Code(0), |all, one| code!(all, self.words[one.head].class));
            context.extend([
                code!("event before", between.len().min(3), between.iter().any(|one| one.has_comma), after.is_empty()),
                code!("event before", self.phrase_of(event.last).shape, classes),
            ]);
        }
        context.push(path);
        context.push(code!("phrase after", self.near(cue, 1, |one| code!(one.role, self.words[one.head].class))));
        let (key, class) = (self.words[cue].key, self.words[phrase.head].class);
        let mut features = crossed(&own, &[code!("cue"), code!("cue", key)]);
        features.extend(crossed(&context, &[code!("cue"), code!("cue", key), code!("cue", phrase.role)]));
        features.push(code!("cue", key, class, path));
        features
    }

    fn between(&self, first: usize, second: usize) -> &[Phrase<'_>] {
        let [low, high] = [first.min(second), first.max(second)].map(|word| self.words[word].phrase);
        &self.phrases[(low + 1).min(high)..high]
    }

    /// The event and its place in its sentence.
    fn event_itself(&self, event: &Mention) -> Features {
        let (phrase, after) = (self.phrase_of(event.last), self.after(event.last));
        let head = &self.words[phrase.head];
        let next_verb =
            after.iter().find(|next| next.has_verb).map_or(Code(0), |next| code!(next.shape, next.has_event));
        let n_to_close = [phrase].into_iter().chain(after).position(Phrase::closes_clause).unwrap_or(after.len());
        let n_main_after = count(after, |next| next.has_event && next.is_main);
        let mut features = vec![
            code!("bias"),
            code!("lemma", head.lemma),
            code!("tag", head.tag),
            code!("ending", head.ending),
            code!("shape", phrase.shape),
            code!("last word", phrase.endings[0]),
            code!("endings", phrase.endings[1]),
            code!("key after", self.word(event.last, 1, |word| word.key)),
            code!("phrase before", self.near(event.last, -1, |one| one.endings[0])),
            code!("phrase after", self.near(event.last, 1, |one| one.endings[1])),
            code!("class after", self.near(event.last, 1, |one| self.words[one.head].class)),
            code!("next verb", next_verb),
            code!("shape and next verb", phrase.shape, next_verb),
            code!("closed by", self.near(event.last, n_to_close as isize, |one| code!(one.role)), n_to_close == 0),
            code!("last event", phrase.shape, count(after, |next| next.has_event) == 0),
            code!("last main event", phrase.shape, n_main_after == 0),
        ];
        at_least(&mut features, "events after", count(after, |next| next.has_event));
        at_least(&mut features, "main events after", n_main_after);
        at_least(&mut features, "events to close", count(&after[..n_to_close], |next| next.has_event));
        at_least(&mut features, "cues after", count(after, Phrase::is_cue));
        each_once(
            &mut features,
            self.words[phrase.words.clone()].iter().filter(|word| word.is_function).map(|word| code!("tail", word.key)),
        );
        features
    }

    /// Does the condition with this cue hold for this event of the same sentence?
    pub fn link_features(&self, cue: usize, event: &Mention) -> Features {
        let (phrase, target, between) =
            (self.phrase_of(cue), self.phrase_of(event.last), self.between(cue, event.last));
        let side = code!(cue < event.last, self.words[cue].phrase == self.words[event.last].phrase);
        let n_main = count(between, |one| one.has_event && one.is_main);
        let (n_commas, n_events) = (count(between, |one| one.has_comma), count(between, |one| one.has_event));
        // A new topic or cue after a finished clause starts a parallel clause.
        let mut after_clause = between.iter().skip_while(|one| !(one.is_main && one.has_comma));
        let mut path = vec![
            code!("depth", self.words[cue].depth, self.words[event.last].depth),
            code!("parallel", after_clause.any(|one| one.is_cue() || one.role == "topic")),
            code!("first main", target.shape, n_main == 0),
            code!("commas and events", n_commas.min(2), n_events.min(3), target.has_comma),
            code!("role", target.role),
        ];
        at_least(&mut path, "distance", between.len());
        at_least(&mut path, "events", n_events);
        at_least(&mut path, "main events", n_main);
        at_least(&mut path, "verbs", count(between, |one| one.has_verb && one.role != "modifier"));
        at_least(&mut path, "commas", n_commas);
        at_least(&mut path, "cues", count(between, Phrase::is_cue));
        at_least(&mut path, "alike", count(between, |one| one.endings[0] == phrase.endings[0]));
        let mut general = self.event_itself(event);
        each_once(&mut general, between.iter().map(|one| code!("between", one.shape)));
        each_once(
            &mut general,
            between.iter().filter(|one| one.has_verb || one.has_comma).map(|one| code!("past", one.endings[1])),
        );
        general.extend(&path);
        let is_alone = self.after(cue).iter().all(|one| !one.has_event);
        let mut features = crossed(&general, &[code!("link"), code!("link", side, phrase.reaches_far(), is_alone)]);
        features.extend(crossed(&path, &[code!("link", side, phrase.shape), code!("link", side, self.words[cue].key)]));
        features.push(code!("link", self.words[cue].key, self.words[target.head].lemma));
        features
    }

    /// Does it hold for an event of a later sentence?
    pub fn carry_features(&self, cue: usize, later: &Self, event: &Mention, distance: usize) -> Features {
        let mut features = later.event_itself(event);
        let opening =
            |offset| if later.is_reversed() { later.words.iter().nth_back(offset) } else { later.words.get(offset) };
        let [first, second] = [0, 1].map(|offset| opening(offset).map_or(Code(0), |word| word.lemma));
        features.extend([
            code!("distance", distance),
            code!("opening", first),
            code!("opening", first, second),
            code!("cue", self.words[cue].key),
            code!("cue shape", self.phrase_of(cue).shape),
            code!("cue is main", count(self.after(cue), Phrase::is_cue), self.after(cue).is_empty()),
            code!("own cue", later.phrases.iter().any(Phrase::is_cue)),
            code!("own topic", later.phrases.iter().any(|one| one.role == "topic")),
        ]);
        crossed(&features, &[code!("carry")])
    }

    /// Going back from the cue, does the condition stop at this word? `event` is one that it holds for.
    pub fn edge_features(&self, cue: usize, event: Option<&Mention>, start: usize) -> Features {
        let (own, word, phrase) = (self.phrase_of(cue), &self.words[start], self.phrase_of(start));
        let event = event.map(|event| self.words[event.last].phrase).filter(|&event| event < self.words[cue].phrase);
        let inside = &self.phrases[word.phrase..self.words[cue].phrase];
        let opens_phrase = self.words[phrase.words.start..start].iter().all(|word| word.is_punctuation);
        let depth =
            code!(word.depth > self.words[cue].depth, self.word(start, -1, |one| code!(one.depth >= word.depth)));
        let mut features = vec![
            code!("bias"),
            code!("key", word.key),
            code!("lemma", word.lemma),
            code!("lemma before", self.word(start, -1, |word| word.lemma)),
            code!("tags", self.word(start, -1, |word| word.tag), word.tag),
            code!("depth", depth),
            code!("opens event", self.events.iter().any(|event| event.first == start)),
            code!("cuts event", self.events.iter().any(|event| (event.first + 1..=event.last).contains(&start))),
        ];
        if opens_phrase {
            let outside = self.near(start, -1, |one| one.shape);
            let has_verb = own.has_verb || inside.iter().any(|one| one.has_verb);
            let event_ahead = event.map_or(0, |event| word.phrase.saturating_sub(event).min(4));
            features.extend([
                code!("outside", outside),
                code!("outside ending", self.near(start, -1, |one| one.endings[0]), has_verb),
                code!("outside endings", self.near(start, -1, |one| one.endings[1])),
                code!("outside head", self.near(start, -1, |one| self.words[one.head].lemma)),
                code!("outside opening", self.near(start, -1, |one| self.words[one.words.start].lemma)),
                code!("outside class", self.near(start, -1, |one| code!(one.endings[0], self.words[one.head].class))),
                code!("outside event", self.near(start, -1, |one| code!(one.role, one.has_event))),
                code!("outside comma", self.near(start, -1, |one| code!(one.has_comma))),
                code!("outside and verb", outside, has_verb),
                code!("outside and first", outside, phrase.shape, inside.is_empty()),
                code!("outside and event", outside, phrase.has_event, own.has_event),
                code!("outside two", outside, self.near(start, -2, |one| one.shape)),
                code!("first class", self.words[phrase.head].class, phrase.role),
                code!("event ahead", event_ahead),
                code!("event ahead", event_ahead, outside),
                code!("verbs before", count(self.before(start), |one| one.has_verb).min(2), has_verb),
            ]);
            at_least(&mut features, "phrases", inside.len());
            at_least(&mut features, "commas", count(inside, |one| one.has_comma));
            at_least(&mut features, "events", count(inside, |one| one.has_event));
        }
        let edge = code!("edge", opens_phrase);
        crossed(
            &features,
            &[edge, code!(edge, own.has_verb || own.is_cue(), event.is_some()), code!(edge, self.words[cue].key)],
        )
    }

    /// Which of [`Kind::ALL`] is it?
    pub fn kind_options(&self, cue: usize) -> Vec<Features> {
        let (own, key) = (self.cue_itself(cue), self.words[cue].key);
        Kind::ALL.map(|kind| crossed(&own, &[code!("kind", kind.name()), code!("kind", kind.name(), key)])).into()
    }
}
