//! A tree, or a node of one.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyIndexError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PySlice, PyString, PyTuple};
use treeform::corpus::Location;
use treeform::draw::Phrases;
use treeform::gcg::Quality;
use treeform::tree::{self, Builder, NodeId, Step};
use treeform::{job, penn};

use crate::error::{LimitError, Result, bad_value};
use crate::grammar::{self, Grammar};
use crate::graph::Graph;
use crate::value::{self, Pickle, pickle};

struct Placed {
    /// In preorder, so that a node's index says where it is in any copy.
    tree: tree::Tree,
    location: Option<Location>,
}

/// An immutable tree, made from its brackets: `Tree("(NP (NN rain))")`.
///
/// Every node is a Tree too, words included, and knows its parent. Trees are equal if their labels and shapes are.
#[pyclass(frozen, sequence, module = "treeform")]
#[derive(Clone)]
pub struct Tree {
    placed: Arc<Placed>,
    pub node: NodeId,
    quality: Option<Quality>,
}

/// A file, a line and a column.
type Place = (String, Option<usize>, Option<usize>);

impl Tree {
    pub fn own(tree: tree::Tree, location: Option<Location>) -> Self {
        let tree = if tree.preorder_range(tree.root()).is_some() { tree } else { tree.subtree(tree.root()) };
        Self { node: tree.root(), placed: Arc::new(Placed { tree, location }), quality: None }
    }

    pub fn derive(&self, tree: tree::Tree) -> Self {
        Self::own(tree, self.placed.location.clone())
    }

    pub fn with_quality(self, quality: Option<Quality>) -> Self {
        Self { quality, ..self }
    }

    /// The tree that this node is in.
    pub fn whole(&self) -> &tree::Tree {
        &self.placed.tree
    }

    pub fn is_root(&self) -> bool {
        self.node.index() == 0
    }

    /// The node as a tree of its own.
    pub fn as_root(&self) -> Self {
        if self.is_root() { self.clone() } else { self.derive(self.whole().subtree(self.node)) }
    }

    pub fn at(&self, node: NodeId) -> Self {
        Self { node, ..self.clone() }
    }

    pub fn location(&self) -> Location {
        self.placed.location.clone().unwrap_or_else(|| Location::file("<tree>"))
    }

    /// Where it was read, if it was.
    pub fn place(&self) -> Option<&Location> {
        self.placed.location.as_ref()
    }

    /// What `work` makes of the whole tree. An error gets the tree's place.
    pub fn apply<T, E: Into<job::Error>>(&self, work: impl FnOnce(&tree::Tree) -> job::Result<T, E>) -> job::Result<T> {
        work(self.whole()).map_err(|error| error.into().context(self.location()))
    }

    fn steps(&self) -> impl Iterator<Item = Option<(&str, bool)>> {
        let tree = self.whole();
        tree.walk(self.node).map(|step| match step {
            Step::Enter(node) => Some((tree.label(node), tree.is_word(node))),
            Step::Leave(_) => None,
        })
    }
}

#[pymethods]
impl Tree {
    #[new]
    pub fn new(text: &str) -> Result<Self> {
        Ok(Self::own(penn::parse(text)?, None))
    }

    /// The tree of an `nltk.Tree`. Round brackets in a token become -LRB- and -RRB-, and white space `_`.
    #[staticmethod]
    pub fn from_nltk(tree: &Bound<PyAny>) -> Result<Self> {
        let (mut builder, mut open) = (Builder::default(), Vec::new());
        let mut next = Some(tree.clone());
        loop {
            match next {
                Some(word) if !open.is_empty() && word.is_instance_of::<PyString>() => {
                    let word: &str = word.extract()?;
                    if word.is_empty() {
                        return Err(bad_value("a word cannot be empty").into());
                    }
                    builder.word(&penn::escape(word));
                }
                Some(_) if open.len() >= penn::MAX_DEPTH => {
                    return Err(LimitError::new_err(format!("the tree is over {} levels deep", penn::MAX_DEPTH)).into());
                }
                Some(phrase) if phrase.is_instance_of::<PyList>() && phrase.hasattr("label")? => {
                    let label = phrase.call_method0("label")?.str()?;
                    if label.is_empty()? && phrase.get_item(0).is_ok_and(|first| first.is_instance_of::<PyString>()) {
                        return Err(bad_value("a node that starts with a word needs a label").into());
                    }
                    builder.open(&penn::escape(label.to_str()?));
                    open.push(phrase.try_iter()?);
                }
                Some(other) => {
                    let kind = other.get_type().name()?;
                    return Err(PyTypeError::new_err(format!("expected an nltk.Tree over strings, not {kind}")).into());
                }
                None => {
                    builder.close();
                    open.pop();
                }
            }
            let Some(children) = open.last_mut() else { return Ok(Self::own(builder.finish(), None)) };
            next = children.next().transpose()?;
        }
    }

    /// The same tree as an `nltk.Tree`; for a word, its string.
    fn to_nltk<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (tree, class) = (self.whole(), py.import("nltk")?.getattr("Tree")?);
        let mut made = Vec::new();
        for node in tree.postorder(self.node) {
            let (label, children) = (tree.label(node), made.split_off(made.len() - tree.children(node).count()));
            made.push(if tree.is_word(node) {
                PyString::new(py, label).into_any()
            } else {
                class.call1((label, children))?
            });
        }
        Ok(made.remove(0))
    }

    /// The category, or for a word its text.
    #[getter]
    pub fn label(&self) -> &str {
        self.whole().label(self.node)
    }

    /// Whether the node is a bare token.
    #[getter]
    fn is_word(&self) -> bool {
        self.whole().is_word(self.node)
    }

    /// The nodes right under this one.
    #[getter]
    fn children(&self) -> Vec<Self> {
        self.whole().children(self.node).map(|child| self.at(child)).collect()
    }

    /// The node right above this one, or None for the root.
    #[getter]
    fn parent(&self) -> Option<Self> {
        self.whole().parent(self.node).map(|parent| self.at(parent))
    }

    /// The top of the tree that this node is in.
    #[getter]
    pub fn root(&self) -> Self {
        self.at(self.whole().root())
    }

    /// The words under the node, without empty elements.
    #[getter]
    pub fn words(&self) -> Vec<&str> {
        penn::word_nodes(self.whole(), self.node).map(|word| self.whole().label(word)).collect()
    }

    /// The words and the empty elements under the node.
    #[getter]
    fn leaves(&self) -> Vec<&str> {
        self.steps().flatten().filter_map(|(label, is_word)| is_word.then_some(label)).collect()
    }

    /// The start and the end of `words` among the root's words.
    #[getter]
    pub fn span(&self) -> (usize, usize) {
        let tree = self.whole();
        let start = penn::word_nodes(tree, tree.root()).take_while(|&word| word < self.node).count();
        (start, start + penn::word_nodes(tree, self.node).count())
    }

    /// The file that the tree, or the tree it was made from, was read from.
    #[getter]
    pub fn file(&self) -> Option<&str> {
        self.placed.location.as_ref().map(|location| &*location.file)
    }

    /// The line on which the root starts, from 1.
    #[getter]
    pub fn line(&self) -> Option<usize> {
        self.placed.location.as_ref()?.line
    }

    /// This node and all under it, parents first, without the words.
    fn subtrees(&self) -> Vec<Self> {
        let tree = self.whole();
        tree.preorder(self.node).filter(|&node| !tree.is_word(node)).map(|node| self.at(node)).collect()
    }

    /// The GCG derivation of this Penn tree, or None if it has no words.
    #[pyo3(signature = (grammar = None))]
    fn convert(&self, grammar: Option<Grammar>) -> Result<Option<Self>> {
        let conversion = self.as_root().apply(|tree| grammar::or_english(grammar).convert(tree))?;
        let quality = conversion.as_ref().map(|conversion| conversion.quality());
        Ok(conversion.map(|conversion| self.derive(conversion.derivation).with_quality(quality)))
    }

    /// How the conversion went, if this is the result of one: "clean", "guessed" or "fragmented".
    #[getter]
    fn quality(&self) -> Option<String> {
        self.quality.map(|quality| quality.to_string())
    }

    /// The dependencies of this derivation, or of this Penn tree by way of its conversion.
    #[pyo3(signature = (grammar = None))]
    fn dependencies(&self, grammar: Option<Grammar>) -> Result<Graph> {
        Ok(Graph(self.as_root().apply(|tree| grammar::or_english(grammar).analyse(tree))?))
    }

    /// A drawing as "text" of at most `width` columns, as "svg" or as "latex".
    #[pyo3(signature = (format = "text", *, width = 100, grammar = None))]
    fn draw(&self, format: &str, width: usize, grammar: Option<Grammar>) -> Result<String> {
        let grammar = &grammar::or_english(grammar);
        value::draw(&Phrases::new(self.as_root().whole(), grammar)?, format, width)
    }

    pub fn _repr_svg_(&self) -> Option<String> {
        self.draw("svg", 0, None).ok()
    }

    pub fn __str__(&self) -> String {
        let mut text = String::new();
        penn::write(&mut text, self.whole(), self.node);
        text
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(format!("Tree({})", PyString::new(py, &self.__str__()).repr()?))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.steps().eq(other.steps())
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.steps().for_each(|step| step.hash(&mut hasher));
        hasher.finish()
    }

    /// A word has no children, but is a tree all the same.
    fn __bool__(&self) -> bool {
        true
    }

    fn __len__(&self) -> usize {
        self.whole().children(self.node).count()
    }

    /// A child, a slice of the children, or as in NLTK the node at a tuple of positions.
    fn __getitem__<'py>(this: &Bound<'py, Self>, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        if let Ok(positions) = index.downcast::<PyTuple>() {
            return positions.iter().try_fold(this.clone().into_any(), |node, position| node.get_item(position));
        }
        let (py, this) = (this.py(), this.get());
        if index.is_instance_of::<PySlice>() {
            return PyList::new(py, this.children())?.as_any().get_item(index);
        }
        let (index, mut children): (isize, _) = (index.extract()?, this.whole().children(this.node));
        let child = if index < 0 { children.nth_back(!index as usize) } else { children.nth(index as usize) };
        this.at(child.ok_or_else(|| PyIndexError::new_err("the node has no such child"))?).into_bound_py_any(py)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, self.children())?.try_iter()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Pickle<'py>> {
        let tree = self.whole();
        let labels: Vec<_> = tree.preorder(tree.root()).map(|node| tree.label(node)).collect();
        let shape = tree.walk(tree.root()).filter_map(|step| match step {
            Step::Enter(node) => Some(if tree.is_word(node) { 'w' } else { '(' }),
            Step::Leave(node) => (!tree.is_word(node)).then_some(')'),
        });
        let place = self.placed.location.as_ref().map(|at| (at.file.to_string(), at.line, at.column));
        pickle::<Self>(py, (labels, String::from_iter(shape), self.node.index(), place, self.quality()))
    }

    #[staticmethod]
    #[pyo3(signature = (labels, shape, node, place, quality = None))]
    fn _restore(labels: Vec<String>, shape: &str, node: usize, place: Option<Place>, quality: Option<&str>) -> Self {
        let (mut builder, mut labels) = (Builder::default(), labels.iter());
        for step in shape.chars() {
            match step {
                ')' => builder.close(),
                '(' => builder.open(labels.next().map_or("", String::as_str)),
                _ => builder.word(labels.next().map_or("", String::as_str)),
            }
        }
        let location = place.map(|(file, line, column)| Location { file: file.into(), line, column });
        Self::own(builder.finish(), location)
            .at(NodeId::from_index(node))
            .with_quality(quality.and_then(value::quality))
    }
}
