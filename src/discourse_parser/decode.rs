//! From scores to choices.

pub fn softmax(scores: impl Iterator<Item = f32>) -> Vec<f32> {
    let scores: Vec<_> = scores.collect();
    let highest = scores.iter().copied().fold(f32::MIN, f32::max);
    let total: f32 = scores.iter().map(|score| (score - highest).exp()).sum();
    scores.iter().map(|score| (score - highest).exp() / total).collect()
}
