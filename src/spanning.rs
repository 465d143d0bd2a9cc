//! The best projective tree with one root (Eisner 1996).

/// A span's best score, and the place at which it is put together.
type Cell = (f32, usize);

/// The search takes cubic time, so more nodes than this are joined block by block.
const BLOCK_LEN: usize = 128;

/// The head of each of `n` nodes, or `None` for the root. `score` takes a head and a dependent.
pub fn best_tree(n: usize, score: &dyn Fn(Option<usize>, usize) -> f32) -> Vec<Option<usize>> {
    if n <= BLOCK_LEN {
        return if n == 0 { Vec::new() } else { search(n, score) };
    }
    let (mut heads, nodes) = (vec![None; n], Vec::from_iter(0..n));
    let mut join = |nodes: &[usize]| {
        let tree = best_tree(nodes.len(), &|head, dependent| score(head.map(|head| nodes[head]), nodes[dependent]));
        nodes.iter().zip(tree).for_each(|(&node, head)| heads[node] = head.map(|head| nodes[head]));
        nodes.iter().copied().find(|&node| heads[node].is_none())
    };
    let roots: Vec<_> = nodes.chunks(BLOCK_LEN).filter_map(&mut join).collect();
    join(&roots);
    heads
}

fn search(n: usize, score: &dyn Fn(Option<usize>, usize) -> f32) -> Vec<Option<usize>> {
    // Both are indexed by a span's head and its other end, which in `open` is a dependent of that head.
    let mut closed: Vec<Vec<Cell>> = vec![vec![(0.0, 0); n]; n];
    let mut open = closed.clone();
    for (left, right) in (1..n).flat_map(|width| (0..n - width).map(move |left| (left, left + width))) {
        let (inside, cut) = best(left..right, |cut| closed[left][cut].0 + closed[right][cut + 1].0);
        open[left][right] = (inside + score(Some(left), right), cut);
        open[right][left] = (inside + score(Some(right), left), cut);
        closed[left][right] = best(left + 1..right + 1, |last| open[left][last].0 + closed[last][right].0);
        closed[right][left] = best(left..right, |last| open[right][last].0 + closed[last][left].0);
    }
    let (_, root) = best(0..n, |root| closed[root][0].0 + closed[root][n - 1].0 + score(None, root));

    let (mut heads, mut spans) = (vec![None; n], vec![(root, 0), (root, n - 1)]);
    while let Some((head, end)) = spans.pop() {
        if head != end {
            let dependent = closed[head][end].1;
            let cut = open[head][dependent].1;
            heads[dependent] = Some(head);
            spans.extend([(dependent, end), (head.min(dependent), cut), (head.max(dependent), cut + 1)]);
        }
    }
    heads
}

fn best(places: std::ops::Range<usize>, score: impl Fn(usize) -> f32) -> Cell {
    let first = (f32::NEG_INFINITY, places.start);
    places.map(|place| (score(place), place)).fold(first, |best, next| if next.0 > best.0 { next } else { best })
}
