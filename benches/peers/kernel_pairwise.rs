//! The baseline for `kernels.py`: each pair of trees on its own, by a sorted merge (Moschitti 2006).
//!
//! `kernel_pairwise sst|pt TREES OUTPUT` writes the normalised matrix at lambda = mu = 0.4, working out only one half.
//! It shares no kernel code with the library and needs only the standard one, so `rustc -O` builds it.

use std::cmp::Ordering;
use std::io::{BufWriter, Write};
use std::{env, fs, io};

const LAMBDA: f64 = 0.4;
const MU: f64 = 0.4;

struct Tree {
    children: Vec<Vec<usize>>,
    /// Each node's production or label.
    keys: Vec<String>,
    /// The nodes that can match, by key.
    sorted: Vec<usize>,
}

impl Tree {
    /// Reads a line as `treeform cat` writes it.
    fn new(line: &str, is_partial: bool) -> Self {
        let (mut labels, mut children, mut open) = (Vec::new(), Vec::<Vec<usize>>::new(), Vec::<usize>::new());
        for token in line.split(' ') {
            let (node, text) = (labels.len(), token.trim_end_matches(')'));
            if !text.is_empty() {
                labels.push(text.trim_start_matches('('));
                children.push(Vec::new());
                open.last().iter().for_each(|&&parent| children[parent].push(node));
                open.extend(text.starts_with('(').then_some(node));
            }
            open.truncate(open.len() - (token.len() - text.len()));
        }
        let key = |node: usize| {
            let below = children[node].iter().filter(|_| !is_partial);
            below.fold(labels[node].to_owned(), |key, &child| key + " " + labels[child])
        };
        let keys: Vec<_> = (0..labels.len()).map(key).collect();
        let mut sorted: Vec<_> = (0..keys.len()).filter(|&node| is_partial || !children[node].is_empty()).collect();
        sorted.sort_by_key(|&node| &keys[node]);
        Self { children, keys, sorted }
    }
}

#[derive(Default)]
struct Pairwise {
    is_partial: bool,
    matches: Vec<(usize, usize)>,
    /// D for each pair of nodes, where it is known.
    known: Vec<Option<f64>>,
}

impl Pairwise {
    fn kernel(&mut self, a: &Tree, b: &Tree) -> f64 {
        self.known.resize(self.known.len().max(a.keys.len() * b.keys.len()), None);
        self.matches.clear();
        let (mut i, mut j) = (0, 0);
        while let (Some(&x), Some(&y)) = (a.sorted.get(i), b.sorted.get(j)) {
            match a.keys[x].cmp(&b.keys[y]) {
                Ordering::Less => i += 1,
                Ordering::Greater => j += 1,
                Ordering::Equal => {
                    for &y in b.sorted[j..].iter().take_while(|&&y| b.keys[y] == a.keys[x]) {
                        self.matches.push((x, y));
                        self.known[x * b.keys.len() + y] = None;
                    }
                    i += 1;
                }
            }
        }
        (0..self.matches.len()).map(|at| self.delta(a, b, self.matches[at])).sum()
    }

    fn delta(&mut self, a: &Tree, b: &Tree, (x, y): (usize, usize)) -> f64 {
        let (left, right) = (&a.children[x], &b.children[y]);
        if a.keys[x] != b.keys[y] || (!self.is_partial && left.is_empty()) {
            return 0.0;
        }
        if let Some(value) = self.known[x * b.keys.len() + y] {
            return value;
        }
        let value = match self.is_partial {
            true => MU * (LAMBDA * LAMBDA + self.subsequences(a, b, left, right)),
            false => {
                left.iter().zip(right).fold(LAMBDA, |product, (&x, &y)| product * (1.0 + self.delta(a, b, (x, y))))
            }
        };
        self.known[x * b.keys.len() + y] = Some(value);
        value
    }

    /// The table for each length in turn, as in the paper.
    fn subsequences(&mut self, a: &Tree, b: &Tree, left: &[usize], right: &[usize]) -> f64 {
        let (n, m) = (left.len(), right.len());
        let deltas: Vec<_> = (0..n * m).map(|at| self.delta(a, b, (left[at / m], right[at % m]))).collect();
        let (mut ending, mut table) = (deltas.clone(), vec![0.0; (n + 1) * (m + 1)]);
        let mut sum: f64 = ending.iter().sum();
        for _ in 1..n.min(m) {
            for i in 0..n {
                for j in 0..m {
                    let (corner, below) = (i * (m + 1) + j, (i + 1) * (m + 1) + j);
                    let sides = LAMBDA * (table[corner + 1] + table[below]) - LAMBDA * LAMBDA * table[corner];
                    table[below + 1] = ending[i * m + j] + sides;
                    ending[i * m + j] = deltas[i * m + j] * table[corner];
                    sum += ending[i * m + j];
                }
            }
        }
        sum
    }
}

fn main() -> io::Result<()> {
    let [_, kind, input, output] = &env::args().collect::<Vec<_>>()[..] else {
        return writeln!(io::stderr(), "usage: kernel_pairwise sst|pt TREES OUTPUT");
    };
    let mut pairwise = Pairwise { is_partial: kind == "pt", ..Pairwise::default() };
    let trees: Vec<_> = fs::read_to_string(input)?.lines().map(|line| Tree::new(line, pairwise.is_partial)).collect();
    let norms: Vec<_> = trees.iter().map(|tree| pairwise.kernel(tree, tree).sqrt()).collect();
    let n = trees.len();
    let mut matrix = vec![0.0; n * n];
    for i in 0..n {
        for j in i..n {
            matrix[i * n + j] = pairwise.kernel(&trees[i], &trees[j]) / (norms[i] * norms[j]);
            matrix[j * n + i] = matrix[i * n + j];
        }
    }
    let mut out = BufWriter::new(fs::File::create(output)?);
    matrix.iter().try_for_each(|value| out.write_all(&value.to_ne_bytes()))?;
    out.flush()
}
