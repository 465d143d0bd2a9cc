//! Bracket scores with the figures of evalb (Sekine and Collins 1997).
//!
//! ```
//! use treeform::brackets::{Scorer, Settings};
//!
//! let gold = treeform::penn::parse("(ROOT (S (NP (NN rain)) (VP (VBZ falls))))")?;
//! let test = treeform::penn::parse("(S (NN rain) (VP (VBZ falls)))")?;
//! let score = Scorer::new(&Settings::default()).score(&gold, &test);
//! assert_eq!(score.brackets.f1(), 80.0);
//! # Ok::<(), treeform::corpus::Error>(())
//! ```

mod compare;
mod labels;
mod pairs;
mod sentence;
mod settings;
mod summary;
mod text;

use std::path::Path;

use serde::Serialize;

pub use compare::Scorer;
pub use settings::Settings;
pub use summary::{Comparison, SentenceScore, Status, Summary, Totals};

use crate::corpus::{Corpus, Error, Location};
use crate::tree::Tree;
use pairs::{Entry, Pair, Pairs};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub all: Summary,
    /// The sentences of up to [`Settings::cutoff_length`] words.
    pub short: Summary,
    pub settings: Settings,
}

pub enum Event {
    Sentence(SentenceScore),
    /// Why the next sentence is not scored, or why the files do not match.
    Trouble(Error),
}

/// Scores a test corpus against a gold one, telling `sink` of each sentence. Corpora that are out of step give no report.
pub fn evaluate(gold: &Corpus, test: &Corpus, settings: &Settings, sink: impl FnMut(Event)) -> Result<Report, Error> {
    if [gold, test].iter().all(|corpus| corpus.paths().iter().any(|path| path == Path::new("-"))) {
        return Err(Location::file("<stdin>").error("only one of the two inputs can be standard input"));
    }
    let scorer = Scorer::new(settings);
    std::thread::scope(|scope| {
        let mut pairs = Pairs::open(scope, [gold, test], &scorer);
        score_all(|| pairs.next_pair(), &scorer, settings, sink)
    })
}

/// As [`evaluate`], for trees in memory with their places. `None` is a failed parse.
pub fn evaluate_trees<'a>(
    [gold, test]: [impl Iterator<Item = (Location, Option<&'a Tree>)>; 2],
    settings: &Settings,
    sink: impl FnMut(Event),
) -> Result<Report, Error> {
    let scorer = Scorer::new(settings);
    let entry = |(location, tree): (_, Option<&Tree>)| Entry {
        location,
        sentence: Ok(tree.map(|tree| scorer.extractor.extract(tree)).unwrap_or_default()),
    };
    let (mut gold, mut test) = (gold.map(entry), test.map(entry));
    score_all(|| Ok((gold.next(), test.next())), &scorer, settings, sink)
}

fn score_all(
    mut next_pair: impl FnMut() -> Result<Pair, Error>,
    scorer: &Scorer,
    settings: &Settings,
    mut sink: impl FnMut(Event),
) -> Result<Report, Error> {
    let (mut all, mut short) = (Totals::default(), Totals::default());
    let (mut n_pairs, mut n_errors) = (0, 0);
    loop {
        let (gold, test) = match next_pair()? {
            (None, None) => break,
            (Some(gold), Some(test)) => (gold, test),
            (gold, test) if settings.strict => break sink(Event::Trouble(surplus(gold, test))),
            (gold, test) => return Err(surplus(gold, test)),
        };
        n_pairs += 1;
        let (score, trouble) = score_pair(scorer, gold, test);
        if let Some(Error { location, message }) = trouble {
            n_errors += 1;
            // evalb's count is off by one.
            if n_errors - usize::from(settings.strict) > settings.max_errors {
                let message = format!("{n_errors} pairs differ by here, so nothing is scored; are the files in step?");
                return Err(location.error(message));
            }
            let shown = if n_errors == 1 { &message } else { message.lines().next().unwrap_or_default() };
            sink(Event::Trouble(location.error(format!("pair {n_pairs} is not scored: {shown}"))));
        }
        all += &score;
        if score.length <= settings.cutoff_length {
            short += &score;
        }
        sink(Event::Sentence(score));
    }
    Ok(Report { all: all.summary(), short: short.summary(), settings: settings.clone() })
}

fn surplus(gold: Option<Entry>, test: Option<Entry>) -> Error {
    let other = if gold.is_some() { "test" } else { "gold" };
    let Entry { location, .. } = gold.or(test).expect("one corpus goes on");
    location.error(format!("the {other} trees end before this one, so they cannot be paired"))
}

/// A score, perhaps with what is wrong with the pair.
fn score_pair(scorer: &Scorer, gold: Entry, test: Entry) -> (SentenceScore, Option<Error>) {
    let mut sentences = match (gold.sentence, test.sentence) {
        (Ok(gold), Ok(test)) => [gold, test],
        (Ok(mut gold), Err(error)) => {
            let score = scorer.compare(&mut gold, &mut Default::default());
            return (SentenceScore { status: Status::Error(error.message.clone()), ..score }, Some(error));
        }
        (Err(error), test) => {
            let length = test.map_or(0, |sentence| sentence.length);
            let score = SentenceScore { status: Status::Error(error.message.clone()), length, ..Default::default() };
            return (score, Some(error));
        }
    };
    let [gold_sentence, test_sentence] = &mut sentences;
    let score = scorer.compare(gold_sentence, test_sentence);
    let Status::Error(difference) = &score.status else { return (score, None) };
    let [gold_words, test_words] = sentences.map(|sentence| {
        sentence.tokens.iter().map(|token| format!(" {}", sentence.spell(token.word))).collect::<String>()
    });
    let message = format!("{difference}\n  gold {}:{gold_words}\n  test {}:{test_words}", gold.location, test.location);
    (score, Some(test.location.error(message)))
}
