//! Stacking arcs so that they never run along each other.

/// For each span, its lane from 0: further out than every shorter span that it overlaps. Both ends are inclusive.
pub fn lanes(spans: &[(usize, usize)]) -> Vec<usize> {
    let ordered = |span: usize| (spans[span].0.min(spans[span].1), spans[span].0.max(spans[span].1));
    let mut shortest_first: Vec<_> = (0..spans.len()).collect();
    shortest_first.sort_by_key(|&span| spans[span].0.abs_diff(spans[span].1));
    let mut lanes = vec![0; spans.len()];
    for (n_placed, &span) in shortest_first.iter().enumerate() {
        let (start, end) = ordered(span);
        let overlapping =
            shortest_first[..n_placed].iter().filter(|&&other| ordered(other).0 <= end && start <= ordered(other).1);
        lanes[span] = overlapping.map(|&other| lanes[other] + 1).max().unwrap_or(0);
    }
    lanes
}
