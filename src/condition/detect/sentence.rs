//! Sentences as words and shallow phrases, laid out so that a condition's cue is its last word: Japanese as it is
//! written, and English from right to left.

use std::ops::Range;

use rayon::prelude::*;

use super::linear::{Code, code};
use super::{Grammar, Language};
use crate::condition::overlap;
use crate::japanese::Opinion;
use crate::text::japanese::{self, Analyzer, Layout};
use crate::text::{self, Tokenizer};

/// A longer sentence is read in pieces, which keeps time linear in the length of any text.
const MAX_WORDS: usize = 250;

pub struct Paragraph<'a> {
    pub is_heading: bool,
    pub sentences: Vec<Sentence<'a>>,
}

pub struct Sentence<'a> {
    pub grammar: &'a Grammar,
    pub bytes: Range<usize>,
    pub words: Vec<Word>,
    /// Empty until [`mark_events`](Self::mark_events), like `events`.
    pub phrases: Vec<Phrase<'a>>,
    pub events: Vec<Mention>,
    /// The Japanese network's, if it was asked.
    pub opinion: Option<Opinion>,
}

#[derive(Clone, Default)]
pub struct Word {
    pub bytes: Range<usize>,
    pub form: String,
    pub lemma: Code,
    pub tag: Code,
    pub inflection: Code,
    pub class: Code,
    /// The lemma of a function word and the class of any other.
    pub key: Code,
    /// The last kanji, or the last three letters.
    pub ending: Code,
    pub is_function: bool,
    pub is_verb: bool,
    pub is_alone: bool,
    pub is_punctuation: bool,
    pub is_comma: bool,
    /// How many round brackets are open.
    pub depth: usize,
    pub phrase: usize,
}

/// Content words and the function words after them: in Japanese, about a bunsetsu.
pub struct Phrase<'a> {
    pub words: Range<usize>,
    pub head: usize,
    pub role: &'a str,
    /// The role, with any comma.
    pub shape: Code,
    /// The last word and the last two, with any comma.
    pub endings: [Code; 2],
    pub has_comma: bool,
    pub has_verb: bool,
    pub has_event: bool,
    /// Whether it is a predicate of the sentence itself.
    pub is_main: bool,
}

/// An event's words.
pub struct Mention {
    /// Its index in the document.
    pub event: usize,
    pub first: usize,
    pub last: usize,
}

/// Splits a language's text into words.
pub enum Reader<'a> {
    Japanese(&'a Analyzer),
    English,
}

struct Token<'a> {
    bytes: Range<usize>,
    form: String,
    lemma: String,
    tag: String,
    inflection: &'a str,
}

impl Reader<'_> {
    pub fn paragraphs<'g>(&self, grammar: &'g Grammar, layout: &Layout, text: &str) -> Vec<Paragraph<'g>> {
        let paragraphs = layout.paragraphs(text).into_par_iter().map(|paragraph| {
            let sentences: Vec<_> = match self {
                Self::Japanese(analyzer) => (paragraph.sentences.iter())
                    .map(|sentence| japanese(analyzer, text, layout.without_marker(text, sentence.bytes.clone())))
                    .collect(),
                Self::English => {
                    english_sentences(text, &paragraph, layout).iter().map(|it| english(text, it)).collect()
                }
            };
            let pieces = sentences.iter().flat_map(|tokens| tokens.chunks(MAX_WORDS));
            Paragraph {
                is_heading: paragraph.is_heading,
                sentences: pieces.map(|tokens| Sentence::new(grammar, tokens)).collect(),
            }
        });
        paragraphs.collect()
    }
}

fn japanese<'a>(analyzer: &'a Analyzer, text: &str, sentence: Range<usize>) -> Vec<Token<'a>> {
    let tokens = analyzer.morphemes(text, sentence).into_iter().map(|morpheme| {
        let [first, second, _] = morpheme.subcategories();
        let levels = [morpheme.part_of_speech(), first, second].into_iter().filter(|level| !level.is_empty());
        // IPADIC takes ASCII punctuation for nouns.
        let is_symbol = !morpheme.surface.contains(char::is_alphanumeric);
        let tag = if is_symbol { "記号".to_owned() } else { levels.collect::<Vec<_>>().join("-") };
        let (lemma, inflection) = (morpheme.lemma().to_owned(), morpheme.inflection());
        // 連用形 and 連用タ接続 are alike.
        let inflection = &inflection[..inflection.floor_char_boundary("連用".len())];
        Token { bytes: morpheme.bytes, form: morpheme.surface, lemma, tag, inflection }
    });
    tokens.collect()
}

/// Their bytes count from the start of the text. Each list item is read by itself.
pub fn english_sentences(text: &str, paragraph: &japanese::Paragraph, layout: &Layout) -> Vec<text::Sentence> {
    let items = paragraph.sentences.chunk_by(|_, next| !next.is_item).flat_map(|item| {
        let bytes = layout.without_marker(text, item[0].bytes.start..item[item.len() - 1].bytes.end);
        let mut sentences = Tokenizer::english().sentences(&text[bytes.clone()]);
        sentences.iter_mut().for_each(|sentence| sentence.shift(bytes.start, 0));
        sentences
    });
    items.collect()
}

fn english(text: &str, sentence: &text::Sentence) -> Vec<Token<'static>> {
    let token = |token: &text::Token| {
        let tag = match token.text.chars().next() {
            _ if !text[token.bytes.clone()].contains(char::is_alphanumeric) => "punctuation",
            Some(first) if first.is_numeric() => "number",
            Some(first) if first.is_uppercase() => "capital",
            _ => "lower",
        };
        let form = crate::penn::unescape(&token.text).into_owned();
        Token { bytes: token.bytes.clone(), lemma: form.to_lowercase(), form, tag: tag.to_owned(), inflection: "" }
    };
    sentence.tokens.iter().map(token).collect()
}

impl<'a> Sentence<'a> {
    fn new(grammar: &'a Grammar, tokens: &[Token]) -> Self {
        let mut window = [const { String::new() }; 3];
        let mut depth = 0;
        let word = |Token { bytes, form, lemma, tag, inflection }: &Token| {
            window.rotate_left(1);
            window[2] = [form, "/", lemma, "/", tag].concat();
            let (is_function, is_verb) =
                (grammar.function.is_match(&window.join(" ")), grammar.verb.is_match(&window[2]));
            let class = code!(grammar.classes.name_of(&window[2]).unwrap_or(tag));
            depth += form.matches(['(', '（']).count();
            let own_depth = depth;
            depth = depth.saturating_sub(form.matches([')', '）']).count());
            Word {
                bytes: bytes.clone(),
                form: form.to_lowercase(),
                lemma: code!(&**lemma),
                tag: code!(&**tag),
                inflection: code!(*inflection),
                class,
                key: code!(if is_function { code!(&**lemma) } else { class }, *inflection),
                ending: code!(&lemma[lemma.floor_char_boundary(lemma.len().saturating_sub(3))..]),
                is_function,
                is_verb,
                is_alone: grammar.alone.is_match(&window[2]),
                is_punctuation: !form.contains(char::is_alphanumeric),
                is_comma: form.contains(['、', '，', ',', ';']) && !form.contains(char::is_alphanumeric),
                depth: own_depth,
                phrase: 0,
            }
        };
        let mut words: Vec<_> = tokens.iter().map(word).collect();
        let bytes = words[0].bytes.start..words[words.len() - 1].bytes.end;
        if grammar.language == Language::English {
            words.reverse();
        }
        Self { grammar, bytes, words, phrases: Vec::new(), events: Vec::new(), opinion: None }
    }

    pub fn is_reversed(&self) -> bool {
        self.grammar.language == Language::English
    }

    /// The first and the last word that share a byte with a range.
    pub fn words_at(&self, bytes: &Range<usize>) -> Option<(usize, usize)> {
        let mut inside = (0..self.words.len()).filter(|&word| overlap(&self.words[word].bytes, bytes));
        let first = inside.next()?;
        Some((first, inside.next_back().unwrap_or(first)))
    }

    /// The last content word from one word to another.
    pub fn head_of(&self, (first, last): (usize, usize)) -> usize {
        (first..=last).rfind(|&word| !self.words[word].is_function).unwrap_or(first)
    }

    pub fn bytes_of(&self, first: usize, last: usize) -> Range<usize> {
        let (first, last) = (&self.words[first].bytes, &self.words[last].bytes);
        first.start.min(last.start)..first.end.max(last.end)
    }

    /// The words at which a condition with this cue could start, nearest first.
    pub fn starts(&self, cue: usize) -> impl Iterator<Item = usize> {
        (0..=cue).rev().filter(|&word| !self.words[word].is_comma)
    }

    /// Whether nothing but a stop comes before a word.
    pub fn is_first(&self, word: usize) -> bool {
        word == 0
            || word == 1 && self.is_reversed() && matches!(&*self.words[0].form, "." | "!" | "?" | ":" | ";" | ",")
    }

    pub fn phrase_of(&self, word: usize) -> &Phrase<'a> {
        &self.phrases[self.words[word].phrase]
    }

    /// Takes each event's index and bytes, and forms the phrases, whose edges depend on the events.
    pub fn mark_events(&mut self, events: &[(usize, Range<usize>)]) {
        let mention = |(event, bytes): &(usize, _)| {
            self.words_at(bytes).map(|(first, last)| Mention { event: *event, first, last })
        };
        self.events = events.iter().filter_map(mention).collect();
        self.events.sort_by_key(|mention| mention.last);
        if self.is_reversed() {
            // With no tagger, the events are what tells English verbs.
            for mention in &self.events {
                let word = &mut self.words[mention.last];
                (word.is_verb, word.is_function, word.key) = (true, false, code!("verb"));
            }
        }
        let is_start = |&at: &usize| {
            let (before, word) = (&self.words[at - 1], &self.words[at]);
            let opens_verb = self.is_reversed() && word.is_verb;
            !word.is_function && (before.is_function || before.is_verb || before.is_alone || opens_verb)
        };
        let edges: Vec<_> =
            [0].into_iter().chain((1..self.words.len()).filter(is_start)).chain([self.words.len()]).collect();
        for (index, edge) in edges.windows(2).enumerate() {
            self.words[edge[0]..edge[1]].iter_mut().for_each(|word| word.phrase = index);
            let phrase = self.phrase(edge[0]..edge[1]);
            self.phrases.push(phrase);
        }
    }

    fn phrase(&self, range: Range<usize>) -> Phrase<'a> {
        let words = &self.words[range.clone()];
        let (has_comma, has_verb) = (words.iter().any(|word| word.is_comma), words.iter().any(|word| word.is_verb));
        let spoken: Vec<_> = words.iter().filter(|word| !word.is_punctuation).collect();
        let mut forms: Vec<_> = spoken.iter().map(|word| word.form.as_str()).collect();
        let mut contents = range.clone().filter(|&word| !self.words[word].is_function);
        if self.is_reversed() {
            forms.reverse();
        }
        let head = if self.is_reversed() { contents.next() } else { contents.next_back() };
        let next = self.words.get(range.end).map_or("", |word| &word.form);
        let description = [if has_verb { "V " } else { "N " }, &forms.join(" "), " | ", next].concat();
        let is_last = !self.is_reversed() && (next.is_empty() || words.iter().any(|word| word.form == "。"));
        let role = if is_last { "last" } else { self.grammar.roles.name_of(&description).unwrap_or("other") };
        let mut keys = spoken.iter().rev().map(|word| match (word.is_verb && !self.is_reversed(), word.is_function) {
            (true, _) => word.inflection,
            (false, true) => word.key,
            (false, false) => code!(word.is_verb),
        });
        let ending = code!(keys.next().unwrap_or_default(), has_comma, is_last);
        Phrase {
            head: head.unwrap_or(range.start),
            role,
            shape: code!(role, has_comma),
            endings: [ending, code!(ending, keys.next().unwrap_or_default())],
            has_comma,
            has_verb,
            has_event: self.events.iter().any(|mention| range.contains(&mention.last)),
            is_main: is_last || self.grammar.main_roles.iter().any(|main| main == role),
            words: range,
        }
    }
}
