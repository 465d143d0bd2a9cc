//! Trees to one line of brackets.

use smallvec::SmallVec;

use super::escape;
use crate::tree::{NodeId, Tree};

/// Appends a subtree on one line, with single spaces.
pub fn write(out: &mut String, tree: &Tree, top: NodeId) {
    match tree.as_written(top) {
        Some(text) => out.push_str(text),
        None => write_located(out, tree, top, |_, _| ()),
    }
}

/// As [`write()`], with a text before and a text after one of the nodes.
pub fn write_marked(out: &mut String, tree: &Tree, top: NodeId, marked: Option<(NodeId, [&str; 2])>) {
    let mut start = None;
    write_located(out, tree, top, |node, offset| start = start.or(marked.filter(|it| it.0 == node).and(Some(offset))));
    if let Some((start, (node, [before, after]))) = start.zip(marked) {
        let mut own = String::new();
        write(&mut own, tree, node);
        out.insert_str(start + own.len(), after);
        out.insert_str(start, before);
    }
}

/// A whole tree on one line.
pub fn to_string(tree: &Tree) -> String {
    let mut out = String::new();
    write(&mut out, tree, tree.root());
    out
}

/// Tells `locate` where in `out` each node starts. A tree's shape cannot be predicted, so the brackets that close before
/// a node are counted from its depth.
#[inline(always)]
fn write_located(out: &mut String, tree: &Tree, top: NodeId, mut locate: impl FnMut(NodeId, usize)) {
    let indices = tree.preorder_range(top).unwrap_or(0..tree.arena_len());
    // For each node, how many phrases are open after its label.
    let mut depths = SmallVec::<[u32; 128]>::new();
    depths.resize(indices.len(), 0);
    let bytes = &mut [0; BUFFER];
    let (depths, mut line, mut n_open) = (&mut depths[..], Line { out, bytes, length: 0 }, 0);
    for (position, node) in tree.preorder(top).enumerate() {
        let parent = tree.parent(node).and_then(|parent| depths.get(parent.index().wrapping_sub(indices.start)));
        let (depth, is_phrase) = (parent.copied().unwrap_or(0), !tree.is_word(node));
        line.close(n_open - depth);
        line.push_if(position > 0, b' ');
        locate(node, line.out.len() + line.length);
        line.push_if(is_phrase, b'(');
        line.label(tree, node);
        line.push_if(is_phrase & tree.is_leaf(node), b' ');
        n_open = depth + u32::from(is_phrase);
        depths[node.index() - indices.start] = n_open;
    }
    line.close(n_open);
    line.flush();
}

const WINDOW: usize = 16;
const BUFFER: usize = 512;

/// A buffer that is written to a window at a time, of which only the wanted bytes count.
struct Line<'a> {
    out: &'a mut String,
    bytes: &'a mut [u8; BUFFER],
    length: usize,
}

impl Line<'_> {
    #[inline(always)]
    fn push_if(&mut self, is_wanted: bool, byte: u8) {
        self.bytes[self.length] = byte;
        self.length += usize::from(is_wanted);
    }

    #[inline(always)]
    fn push_window(&mut self, window: [u8; WINDOW], n_wanted: usize) {
        self.bytes[self.length..][..WINDOW].copy_from_slice(&window);
        self.length += n_wanted;
    }

    /// Leaves room for one node.
    #[inline(always)]
    fn close(&mut self, n_phrases: u32) {
        if n_phrases as usize > WINDOW || self.length > BUFFER - 3 * WINDOW {
            self.flush().extend(std::iter::repeat_n(')', n_phrases as usize));
        } else {
            self.push_window([b')'; WINDOW], n_phrases as usize);
        }
    }

    #[inline(always)]
    fn label(&mut self, tree: &Tree, node: NodeId) {
        const ONES: u128 = u128::from_le_bytes([1; WINDOW]);
        let (window, length) = (tree.label_window(node), tree.label_length(node));
        // The lowest flag is that of the first byte up to `)`, which takes in the brackets and white space.
        let bytes = u128::from_le_bytes(window);
        let flags = bytes.wrapping_sub(ONES * u128::from(b')' + 1)) & !bytes & ONES << 7;
        if length <= flags.trailing_zeros() as usize / 8 {
            self.push_window(window, length);
        } else {
            self.flush().push_str(&escape(tree.label(node)));
        }
    }

    fn flush(&mut self) -> &mut String {
        let bytes = &self.bytes[..std::mem::take(&mut self.length)];
        self.out.push_str(str::from_utf8(bytes).expect("labels are copied whole"));
        self.out
    }
}
