//! Pairing the words of two analyses of one text, which may cut it differently (Zeman et al. 2018).

use std::ops::Range;

use crate::conllu::{self, Analysis, Id, Sentence, Word};
use crate::corpus::{self, Corpus};

/// Sentences laid end to end. A place counts the bytes of the tokens, without white space.
#[derive(Default)]
pub struct Treebank {
    text: String,
    pub(super) tokens: Vec<Range<usize>>,
    pub(super) sentences: Vec<Range<usize>>,
    /// Heads are counted through the whole treebank, from 1.
    pub(super) words: Vec<Word>,
    /// For each word, the place of its token, and whether that has several words.
    places: Vec<(Range<usize>, bool)>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the texts differ in sentence {sentence} of the reference, which has {gold:?} where the other has {test:?}")]
pub struct DifferentTexts {
    sentence: usize,
    gold: String,
    test: String,
}

impl Treebank {
    /// The sentences that could be read, and the errors.
    pub fn read(corpus: &Corpus) -> (Self, Vec<corpus::Error>) {
        let (mut all, mut errors) = (Self::default(), Vec::new());
        let work = |sentence: &Sentence, _| (Analysis::of(sentence), tokens(sentence));
        let Ok(()) = conllu::map_sentences(corpus, work, |read| {
            match read {
                Ok((analysis, tokens)) => all.push(analysis, tokens),
                Err(error) => errors.push(error),
            }
            Ok::<_, std::convert::Infallible>(())
        });
        (all, errors)
    }

    /// `tokens` has each token's form and number of words.
    fn push(&mut self, Analysis { words }: Analysis, tokens: Vec<(String, usize)>) {
        let (start, n_before) = (self.text.len(), self.words.len());
        for (form, n_words) in tokens {
            let token_start = self.text.len();
            self.text.extend(form.split_whitespace());
            self.tokens.push(token_start..self.text.len());
            self.places.extend(std::iter::repeat_n((token_start..self.text.len(), n_words > 1), n_words));
        }
        let n_words = words.len();
        for mut word in words {
            word.deps.retain(|(head, _)| *head <= n_words);
            let heads = word.deps.iter_mut().map(|(head, _)| head).chain([&mut word.head]);
            heads.filter(|head| **head > 0).for_each(|head| *head += n_before);
            self.words.push(word);
        }
        self.sentences.extend((n_words > 0).then_some(start..self.text.len()));
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    fn check_text(&self, test: &Self) -> Result<(), DifferentTexts> {
        if self.text == test.text {
            return Ok(());
        }
        let shared = self.text.chars().zip(test.text.chars()).take_while(|(gold, test)| gold == test);
        let at: usize = shared.map(|(character, _)| character.len_utf8()).sum();
        let [gold, test] = [self, test].map(|side| side.text[at..].chars().take(20).collect());
        Err(DifferentTexts { sentence: 1 + self.sentences.partition_point(|sentence| sentence.end <= at), gold, test })
    }

    /// The indices of the words that are the same in this reference and in `test`, in order.
    pub(super) fn align(&self, test: &Self) -> Result<Vec<(usize, usize)>, DifferentTexts> {
        self.check_text(test)?;
        let (mut pairs, mut in_gold, mut in_test) = (Vec::new(), 0, 0);
        while let (Some(gold_place), Some(test_place)) = (self.places.get(in_gold), test.places.get(in_test)) {
            let ((gold_span, is_gold_joint), (test_span, is_test_joint)) = (gold_place, test_place);
            if !is_gold_joint && gold_span.start < test_span.start {
                in_gold += 1;
            } else if !is_test_joint && test_span.start < gold_span.start {
                in_test += 1;
            } else if *is_gold_joint || *is_test_joint {
                let end = if *is_gold_joint { gold_span.end } else { test_span.end };
                let [gold_words, test_words] = stretch([(self, in_gold), (test, in_test)], end);
                let common = common_words(&self.words[gold_words.clone()], &test.words[test_words.clone()]);
                pairs.extend(common.into_iter().map(|(gold, test)| (in_gold + gold, in_test + test)));
                (in_gold, in_test) = (gold_words.end, test_words.end);
            } else {
                pairs.extend((gold_span == test_span).then_some((in_gold, in_test)));
                (in_gold, in_test) = (in_gold + 1, in_test + 1);
            }
        }
        Ok(pairs)
    }
}

impl FromIterator<Analysis> for Treebank {
    fn from_iter<I: IntoIterator<Item = Analysis>>(sentences: I) -> Self {
        let mut all = Self::default();
        for sentence in sentences {
            let tokens = sentence.tokens().map(|words| (words.iter().map(|word| &*word.form).collect(), words.len()));
            let tokens = tokens.collect();
            all.push(sentence, tokens);
        }
        all
    }
}

fn tokens(sentence: &Sentence) -> Vec<(String, usize)> {
    let (mut tokens, mut range_end) = (Vec::<(String, usize)>::new(), 0);
    for token in &sentence.tokens {
        match (token.id, tokens.last_mut()) {
            (Id::Range(_, last), _) => {
                tokens.push((token.form.to_owned(), 0));
                range_end = last;
            }
            (Id::Word(number), Some((_, n_words))) if number <= range_end => *n_words += 1,
            (Id::Word(_), _) => tokens.push((token.form.to_owned(), 1)),
            (Id::Empty(..), _) => {}
        }
    }
    tokens
}

/// The words of each side from its first one up to `end`, which moves on until it cuts no multiword token.
fn stretch(sides: [(&Treebank, usize); 2], mut end: usize) -> [Range<usize>; 2] {
    let mut ranges = sides.map(|(_, first)| first..first);
    loop {
        let n_before: usize = ranges.iter().map(Range::len).sum();
        for ((side, _), range) in sides.iter().zip(&mut ranges) {
            while let Some((span, is_joint)) = side.places.get(range.end)
                && (span.end <= end || (*is_joint && span.start < end))
            {
                (end, range.end) = (end.max(span.end), range.end + 1);
            }
        }
        if ranges.iter().map(Range::len).sum::<usize>() == n_before {
            return ranges;
        }
    }
}

/// A longest common subsequence of forms, whatever their case.
fn common_words(gold: &[Word], test: &[Word]) -> Vec<(usize, usize)> {
    let [gold, test] = [gold, test].map(|words| words.iter().map(|word| word.form.to_lowercase()).collect::<Vec<_>>());
    let steps = similar::capture_diff_slices(similar::Algorithm::Myers, &gold, &test);
    let equal = steps.iter().filter(|step| step.tag() == similar::DiffTag::Equal);
    equal.flat_map(|step| step.old_range().zip(step.new_range())).collect()
}
