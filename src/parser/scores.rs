//! The network's opinions about one sentence, as log probabilities.

use smallvec::SmallVec;

/// Words `start..end`.
pub type Span = (usize, usize);

/// Scores a sentence for the search. All scores are logits, in rows.
pub trait Scorer {
    type Error;

    /// For each word, the classes of its category and then those of its chain.
    fn words(&self) -> &[f32];

    /// Whether a span is a constituent.
    fn span(&self, span: Span) -> f32;

    /// For each span, the classes of its local part, of its non-local part and of its chain.
    fn phrases(&self, spans: &[Span]) -> Result<Vec<f32>, Self::Error>;
}

/// A softmax over the classes of one label.
#[derive(Clone, Copy)]
pub(super) struct Distribution<'a> {
    logits: &'a [f32],
    max: f32,
    log_sum: f32,
}

impl<'a> Distribution<'a> {
    /// Cuts a row of logits into one distribution for each label.
    pub fn split<const N: usize>(mut row: &'a [f32], sizes: [usize; N]) -> [Self; N] {
        sizes.map(|size| Self::new(row.split_off(..size).expect("a row has a logit for each class")))
    }

    fn new(logits: &'a [f32]) -> Self {
        /// Classes this far behind add nothing to the sum.
        const NEGLIGIBLE: f32 = 9.0;
        let max = max_of_sums(logits, logits) / 2.0;
        let sum: f32 = above(logits, max - NEGLIGIBLE).map(|(_, logit)| (logit - max).exp()).sum();
        Self { logits, max, log_sum: max + sum.ln() }
    }

    #[inline]
    pub fn score(&self, class: usize) -> f32 {
        self.logits[class] - self.log_sum
    }

    pub fn best_score(&self) -> f32 {
        self.max - self.log_sum
    }

    /// The best classes within `width` of the top, best first, with their scores. Class 0 names nothing.
    pub fn best(&self, width: f32, n_classes: usize) -> SmallVec<[(usize, f32); 8]> {
        let named = &self.logits[1..];
        let max = if self.logits[0] < self.max { self.max } else { max_of_sums(named, named) / 2.0 };
        let mut best: SmallVec<[_; 8]> =
            above(named, max - width).map(|(at, _)| (at + 1, self.score(at + 1))).collect();
        best.sort_by(|a, b| b.1.total_cmp(&a.1));
        best.truncate(n_classes);
        best
    }
}

const LANES: usize = 8;

/// Few values pass, so whole blocks are tested at once.
fn above(values: &[f32], floor: f32) -> impl Iterator<Item = (usize, f32)> {
    let blocks = values.chunks(2 * LANES).enumerate();
    blocks
        .filter(move |(_, block)| block.iter().fold(false, |any, &value| any | (value >= floor)))
        .flat_map(|(index, block)| (index * 2 * LANES..).zip(block.iter().copied()))
        .filter(move |&(_, value)| value >= floor)
}

/// The largest `a[i] + b[i]`, in a form that compiles to vector instructions.
#[inline]
fn max_of_sums(a: &[f32], b: &[f32]) -> f32 {
    let max = |best: f32, value: f32| if value > best { value } else { best };
    let ((a_blocks, a_rest), (b_blocks, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut lanes = [f32::NEG_INFINITY; LANES];
    for (a, b) in a_blocks.iter().zip(b_blocks) {
        lanes = std::array::from_fn(|lane| max(lanes[lane], a[lane] + b[lane]));
    }
    a_rest.iter().zip(b_rest).map(|(a, b)| a + b).chain(lanes).fold(f32::NEG_INFINITY, max)
}

/// A value for each span, readable along either end.
struct Table {
    side: usize,
    by_start: Vec<f32>,
    by_end: Vec<f32>,
}

impl Table {
    fn new(side: usize) -> Self {
        Self { side, by_start: vec![0.0; side * side], by_end: vec![0.0; side * side] }
    }

    fn set(&mut self, start: usize, end: usize, value: f32) {
        self.by_start[start * self.side + end] = value;
        self.by_end[end * self.side + start] = value;
    }

    fn starting(&self, start: usize) -> &[f32] {
        &self.by_start[start * self.side..][..self.side]
    }

    fn ending(&self, end: usize) -> &[f32] {
        &self.by_end[end * self.side..][..self.side]
    }
}

/// A span of two or more words that may be a constituent.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub span: Span,
    pub score: f32,
    /// How far the best unlabelled tree with this span falls short of the best of all.
    pub regret: f32,
}

/// The spans whose regret is at most `max_regret`, least first: Viterbi inside and outside scores, without labels.
pub(super) fn candidates(scorer: &impl Scorer, n_words: usize, max_regret: f32) -> Vec<Candidate> {
    let side = n_words + 1;
    let score = |start: usize, end: usize| match scorer.span((start, end)) {
        _ if end - start == n_words => 0.0,
        logit if logit.abs() > 6.0 => logit.min(0.0),
        logit => -(-logit).exp().ln_1p(),
    };
    let spans = || (2..=n_words).flat_map(|width| (0..=n_words - width).map(move |start| (start, start + width)));
    let mut inside = Table::new(side);
    for (start, end) in spans() {
        let children = max_of_sums(&inside.starting(start)[start + 1..end], &inside.ending(end)[start + 1..end]);
        inside.set(start, end, score(start, end) + children);
    }
    // A span's outside score includes its own.
    let mut outside = Table::new(side);
    let mut candidates = Vec::new();
    for (start, end) in spans().rev() {
        let as_left = max_of_sums(&outside.starting(start)[end + 1..], &inside.starting(end)[end + 1..]);
        let as_right = max_of_sums(&outside.ending(end)[..start], &inside.ending(start)[..start]);
        let around = if end - start == n_words { 0.0 } else { as_left.max(as_right) };
        let regret = inside.starting(0)[n_words] - around - inside.starting(start)[end];
        let score = score(start, end);
        outside.set(start, end, around + score);
        candidates.extend((regret <= max_regret).then_some(Candidate { span: (start, end), score, regret }));
    }
    candidates.sort_by(|a, b| a.regret.total_cmp(&b.regret));
    candidates
}
