//! One gold sentence against one test sentence.

use std::cmp::Reverse;

use super::sentence::{Bracket, Extractor, Sentence, Token};
use super::text::{Equations, Set};
use super::{SentenceScore, Settings, Status};
use crate::score::Counts;
use crate::tree::Tree;

/// evalb looks at no more quotation marks in a sentence.
const MAX_QUOTES: usize = 20;

/// [`Settings`] made ready to score with.
pub struct Scorer {
    pub(super) extractor: Extractor,
    pub(super) is_strict: bool,
    is_labelled: bool,
    quote_tags: Option<Set>,
    equal_labels: Equations,
    equal_words: Equations,
}

/// A token that may be a quotation mark, with the number of kept tokens before it.
#[derive(Clone, Copy)]
struct Quote {
    index: usize,
    position: usize,
    is_kept: bool,
}

impl Scorer {
    pub fn new(settings: &Settings) -> Self {
        Self {
            extractor: Extractor::new(settings),
            is_strict: settings.strict,
            is_labelled: settings.labelled,
            quote_tags: (!settings.quote_labels.is_empty()).then(|| Set::new(&settings.quote_labels)),
            equal_labels: Equations::new(&settings.equal_labels),
            equal_words: Equations::new(&settings.equal_words),
        }
    }

    pub fn score(&self, gold: &Tree, test: &Tree) -> SentenceScore {
        self.compare(&mut self.extractor.extract(gold), &mut self.extractor.extract(test))
    }

    /// Leaves in both only what was scored.
    pub(super) fn compare(&self, gold: &mut Sentence, test: &mut Sentence) -> SentenceScore {
        // The gold tags say which words count, unless one of the trees comes without its punctuation.
        if !self.is_strict && gold.tokens.len() == test.tokens.len() {
            gold.tokens.iter().zip(&mut test.tokens).for_each(|(gold, test)| test.is_kept = gold.is_kept);
        }
        if self.quote_tags.is_some() && test.n_kept() > 0 && test.n_kept() != gold.n_kept() {
            self.restore_quotes(gold, test);
        }
        let mut scratch = Vec::with_capacity(gold.tokens.len().max(test.tokens.len()) + 1);
        gold.delete_unkept(&mut scratch);
        test.delete_unkept(&mut scratch);
        let unscored = Counts { matched: 0, gold: gold.brackets.len(), test: test.brackets.len() };
        let unscored = SentenceScore { length: gold.length, unscored, ..Default::default() };
        if test.tokens.is_empty() {
            return SentenceScore { status: Status::Skipped, ..unscored };
        }
        let pairs = || gold.tokens.iter().zip(&test.tokens);
        let words = pairs().take_while(|(gold, test)| self.equal_words.hold(&gold.word, &test.word)).count();
        if words < gold.tokens.len().max(test.tokens.len()) {
            return SentenceScore { status: Status::Error(describe_difference(gold, test, words)), ..unscored };
        }
        let correct_tags = pairs().filter(|(gold, test)| self.equal_labels.hold(&gold.tag, &test.tag)).count();
        let brackets = self.match_brackets(&gold.brackets, &mut test.brackets);
        let crossing = count_crossing(&gold.brackets, &test.brackets, words, &mut scratch);
        SentenceScore { brackets, crossing, words, correct_tags, unscored: Counts::default(), ..unscored }
    }

    /// Puts back a quotation mark that one tree deletes where the other has one that it keeps.
    fn restore_quotes(&self, gold: &mut Sentence, test: &mut Sentence) {
        let restore_first = |sentence: &mut Sentence, quotes: &mut [Quote]| {
            sentence.tokens[quotes[0].index].is_kept = true;
            quotes.iter_mut().for_each(|quote| quote.position += 1);
        };
        let (mut gold_quotes, mut test_quotes) = (self.quotes(gold), self.quotes(test));
        for in_test in 0..test_quotes.len() {
            let Quote { position, is_kept, .. } = test_quotes[in_test];
            for in_gold in 0..gold_quotes.len() {
                match gold_quotes[in_gold] {
                    quote if quote.position != position || quote.is_kept == is_kept => {}
                    _ if is_kept => restore_first(gold, &mut gold_quotes[in_gold..]),
                    _ => restore_first(test, &mut test_quotes[in_test..]),
                }
            }
        }
    }

    fn quotes(&self, sentence: &Sentence) -> Vec<Quote> {
        let (mut quotes, mut position) = (Vec::new(), 0);
        for (index, Token { tag, word, is_kept, .. }) in sentence.tokens.iter().enumerate() {
            if quotes.len() < MAX_QUOTES
                && self.quote_tags.iter().any(|tags| tags.contains(*tag))
                && matches!(&*sentence.spell(*word), "'" | "\"" | "/")
            {
                quotes.push(Quote { index, position, is_kept: *is_kept });
            }
            position += usize::from(*is_kept);
        }
        quotes
    }

    /// Each gold bracket in turn takes the first free test bracket that is like it.
    fn match_brackets(&self, gold: &[Bracket], test: &mut [Bracket]) -> Counts {
        let place = |bracket: &Bracket| (bracket.start, Reverse(bracket.end));
        let (mut matched, mut next) = (0, 0);
        for bracket in gold {
            next += test[next..].iter().take_while(|other| other.is_matched || place(other) < place(bracket)).count();
            let is_alike =
                |other: &Bracket| !self.is_labelled || self.equal_labels.hold(&bracket.category, &other.category);
            let mut same_place = test[next..].iter_mut().take_while(|other| place(other) == place(bracket));
            if let Some(other) = same_place.find(|other| !other.is_matched && is_alike(other)) {
                other.is_matched = true;
                matched += 1;
            }
        }
        Counts { matched, gold: gold.len(), test: test.len() }
    }
}

fn describe_difference(gold: &Sentence, test: &Sentence, index: usize) -> String {
    let [gold, test] = [gold, test].map(|sentence| match sentence.tokens.get(index) {
        Some(token) => format!("`{}` ({})", sentence.spell(token.word), sentence.spell(token.tag)),
        None => "missing".into(),
    });
    format!("scored word {} is {gold} in the gold tree but {test} in the test tree", index + 1)
}

/// How many test brackets overlap a gold bracket without either holding the other.
fn count_crossing(gold: &[Bracket], test: &[Bracket], n_words: usize, narrowest: &mut Vec<u32>) -> usize {
    let mut unmatched = test.iter().filter(|bracket| !bracket.is_matched).peekable();
    if unmatched.peek().is_none() {
        return 0;
    }
    // For each gap between two words, the narrowest gold bracket over it.
    narrowest.clear();
    narrowest.resize(n_words + 1, u32::MAX);
    for (bracket, index) in gold.iter().zip(0..) {
        narrowest[bracket.start as usize + 1..bracket.end as usize].fill(index);
    }
    let over = |gap: u32| gold.get(narrowest[gap as usize] as usize);
    let crosses = |bracket: &&Bracket| {
        over(bracket.start).is_some_and(|gold| gold.end < bracket.end)
            || over(bracket.end).is_some_and(|gold| gold.start > bracket.start)
    };
    unmatched.filter(crosses).count()
}
