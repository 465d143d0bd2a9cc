//! Whatever a call is given as its trees, as one ordered, parallel stream.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString, PyTuple};
use treeform::corpus::{self, Chunk, Corpus, Location};
use treeform::job::{self, Remarks, Result};
use treeform::penn::{self, Reader};
use treeform::tree;

use crate::error;
use crate::run;
use crate::tree::Tree;
use crate::value::{self, Path, is_path};

/// About as many as the processor's nearest cache holds.
const PRELOADED_TREES: usize = 16;

pub enum Piece {
    Files(Corpus),
    /// `None` stands where a tree was deleted or had no words, as an empty line does in a file.
    Trees(Vec<Option<Py<Tree>>>),
    /// A tree of a bracketed text that cannot be read.
    Malformed(corpus::Error),
}

/// Paths, bracketed texts, `Tree`s, `nltk.Tree`s and `Parse`s: one of them, or an iterable.
#[derive(Default)]
pub struct Trees {
    pub pieces: Vec<Piece>,
}

/// A tree, whether it has just been read or was in memory.
pub enum Item<'a, 'chunk> {
    Read(&'a mut Reader<'chunk>),
    Held(&'a Tree),
}

impl Item<'_, '_> {
    pub fn tree(&mut self) -> &tree::Tree {
        match self {
            Self::Read(reader) => reader.tree(),
            Self::Held(tree) => tree.whole(),
        }
    }

    pub fn location(&mut self) -> Location {
        match self {
            Self::Read(reader) => reader.location(),
            Self::Held(tree) => tree.location(),
        }
    }

    /// What `work` makes of the tree. An error gets the tree's place.
    pub fn apply<T, E: Into<job::Error>>(&mut self, work: impl FnOnce(&tree::Tree) -> Result<T, E>) -> Result<T> {
        work(self.tree()).map_err(|error| error.into().context(self.location()))
    }

    pub fn keep(&mut self) -> Tree {
        match self {
            Self::Read(reader) => Tree::own(reader.tree().clone(), Some(reader.location())),
            Self::Held(tree) => (*tree).clone(),
        }
    }

    /// A tree that was made from this one, and so has its place.
    pub fn derive(&mut self, tree: tree::Tree) -> Tree {
        match self {
            Self::Read(reader) => Tree::own(tree, Some(reader.location())),
            Self::Held(source) => source.derive(tree),
        }
    }
}

impl Piece {
    /// Gives `sink` the result or the error for each tree, in order. The result for `None` is the default.
    fn for_each<T: Default + Send>(
        &self,
        remarks: &Remarks,
        work: impl Fn(&mut Item) -> Result<T> + Sync,
        mut sink: impl FnMut(Result<T>) -> Result<()>,
    ) -> Result<()> {
        let on_chunk = |reader: &mut Reader| {
            let next = || Some(reader.advance()?.map_err(Into::into).and_then(|()| work(&mut Item::Read(reader))));
            Vec::from_iter(std::iter::from_fn(next))
        };
        let on_job = |job: &[Option<Py<Tree>>]| {
            let mut results = Vec::with_capacity(job.len());
            for trees in job.chunks(PRELOADED_TREES) {
                trees.iter().flatten().for_each(|tree| tree.get().whole().preload());
                results.extend(trees.iter().map(|tree| match tree {
                    Some(tree) => work(&mut Item::Held(tree.get())),
                    None => Ok(T::default()),
                }));
            }
            results
        };
        let mut deliver =
            |results: Vec<_>| remarks.proceed().and_then(|()| results.into_iter().try_for_each(&mut sink));
        match self {
            Self::Files(files) => penn::map_chunks(files, on_chunk, |results| {
                deliver(results.unwrap_or_else(|error| vec![Err(error.into())]))
            }),
            Self::Trees(trees) => run::map_in_jobs(trees, on_job, deliver),
            Self::Malformed(error) => deliver(vec![Err(error.clone().into())]),
        }
    }
}

impl job::Trees for Trees {
    fn map<T: Send>(
        &self,
        remarks: &Remarks,
        work: impl Fn(&tree::Tree, &Location) -> Result<T> + Sync,
        mut sink: impl FnMut(Option<T>) -> Result<()>,
    ) -> Result<()> {
        let work = |item: &mut Item| {
            let location = item.location();
            work(item.tree(), &location).map(Some).map_err(|error| error.context(location))
        };
        self.pieces.iter().try_for_each(|piece| piece.for_each(remarks, work, |result| sink(result?)))
    }

    fn as_corpus(&self) -> Option<Corpus> {
        if let [Piece::Files(files)] = &self.pieces[..] { Some(files.clone()) } else { None }
    }
}

impl Trees {
    /// Gives `sink` the result or the error for each tree, in order. The result for `None` is the default.
    pub fn for_each<T: Default + Send>(
        &self,
        py: Python,
        work: impl Fn(&mut Item) -> Result<T> + Sync,
        mut sink: impl FnMut(Result<T>) -> Result<()> + Send,
    ) -> error::Result<()> {
        run::in_steps(py, |remarks| self.pieces.iter().try_for_each(|piece| piece.for_each(remarks, &work, &mut sink)))
    }

    /// A result for each tree, or the first error.
    pub fn map<T: Default + Send>(
        &self,
        py: Python,
        work: impl Fn(&mut Item) -> Result<T> + Sync,
    ) -> error::Result<Vec<T>> {
        let mut results = Vec::new();
        self.for_each(py, work, |result| result.map(|value| results.push(value)))?;
        Ok(results)
    }

    pub fn in_encoding(mut self, name: Option<&str>) -> PyResult<Self> {
        let encoding = value::encoding(name)?;
        for piece in &mut self.pieces {
            if let Piece::Files(files) = piece {
                *files = files.clone().with_encoding(encoding);
            }
        }
        Ok(self)
    }

    fn push_tree(&mut self, tree: Option<Py<Tree>>) {
        match self.pieces.last_mut() {
            Some(Piece::Trees(trees)) => trees.push(tree),
            _ => self.pieces.push(Piece::Trees(vec![tree])),
        }
    }

    /// Adds the object if it is one source, and says whether it was. `index` is its place in an iterable.
    fn push(&mut self, object: &Bound<PyAny>, index: Option<usize>) -> error::Result<bool> {
        let hold = |tree: Tree| Py::new(object.py(), tree).map(Some);
        if let Ok(tree) = object.downcast_exact::<Tree>() {
            self.push_tree(if tree.get().is_root() {
                Some(tree.clone().unbind())
            } else {
                hold(tree.get().as_root())?
            });
        } else if object.is_none() && index.is_some() {
            self.push_tree(None);
        } else if let Some(text) = brackets(object) {
            let chunk = Chunk::new(&index.map_or("<text>".into(), |index| format!("<text {index}>")), text);
            let mut reader = Reader::new(&chunk);
            while let Some(read) = reader.advance() {
                match read {
                    Ok(()) => self.push_tree(hold(Item::Read(&mut reader).keep())?),
                    Err(error) => self.pieces.push(Piece::Malformed(error)),
                }
            }
        } else if let Some(derivation) = derivation(object)? {
            return self.push(&derivation, index.or(Some(0)));
        } else if is_path(object)? {
            let Path(path) = object.extract()?;
            match self.pieces.last_mut() {
                Some(Piece::Files(files)) => files.push(path),
                _ => self.pieces.push(Piece::Files(Corpus::new([path]).with_log(run::log()))),
            }
        } else if object.is_instance_of::<PyList>() && object.hasattr("label")? {
            self.push_tree(hold(Tree::from_nltk(object)?)?);
        } else {
            return Ok(false);
        }
        Ok(true)
    }
}

/// That of a `Parse`.
fn derivation<'py>(object: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
    if object.is_instance_of::<PyTuple>() { object.getattr_opt("derivation") } else { Ok(None) }
}

/// The text of a string that holds trees, and so is no path.
fn brackets<'a>(object: &'a Bound<PyAny>) -> Option<&'a str> {
    let text = object.downcast::<PyString>().ok().and_then(|text| text.to_str().ok());
    text.filter(|text| text.contains('\n') || text.trim_start_matches('\u{feff}').trim_start().starts_with('('))
}

impl FromPyObject<'_> for Trees {
    fn extract_bound(object: &Bound<PyAny>) -> PyResult<Self> {
        let refuse = |object: &Bound<PyAny>| -> PyResult<Self> {
            let kind = object.get_type().name()?;
            Err(PyTypeError::new_err(format!("expected a Tree, an nltk.Tree, bracketed text or a path, not {kind}")))
        };
        let mut trees = Self::default();
        if trees.push(object, None)? {
            return Ok(trees);
        }
        // An open file's lines are not whole trees.
        let is_text = object.is_instance_of::<PyBytes>() || object.hasattr("readline")?;
        let Some(items) = object.try_iter().ok().filter(|_| !is_text) else { return refuse(object) };
        for (index, item) in items.enumerate() {
            let item = item?;
            if index % 256 == 0 {
                object.py().check_signals()?;
            }
            if !trees.push(&item, Some(index))? {
                return refuse(&item);
            }
        }
        Ok(trees)
    }
}

/// Exactly one tree, in any of the forms of [`Trees`] but a path.
pub struct OneTree(pub Tree);

impl FromPyObject<'_> for OneTree {
    fn extract_bound(object: &Bound<PyAny>) -> PyResult<Self> {
        Ok(Self(if let Ok(tree) = object.downcast::<Tree>() {
            tree.get().as_root()
        } else if let Ok(text) = object.downcast::<PyString>() {
            Tree::new(text.to_str()?)?
        } else if let Some(derivation) = derivation(object)? {
            return derivation.extract();
        } else {
            Tree::from_nltk(object)?
        }))
    }
}
