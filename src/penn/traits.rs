//! A tree's standard traits, which all go through its brackets, and a corpus as an iterator.

use std::fmt;
use std::str::FromStr;
use std::sync::mpsc::sync_channel;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Reader, cut};
use crate::corpus::{Chunk, Corpus, Error, Kind};
use crate::tree::Tree;

impl Corpus {
    /// The trees in order, read as they are asked for. A malformed tree is an error, and reading goes on after it.
    ///
    /// [`map_trees`](super::map_trees) shares the work among threads.
    pub fn trees(&self) -> impl Iterator<Item = Result<Tree, Error>> + use<> {
        let ((sender, receiver), corpus) = (sync_channel(2), self.clone().with_kinds(&[Kind::Trees]));
        let read = |chunk: Result<Chunk, _>| {
            chunk.map_or_else(|error| vec![Err(error)], |chunk| Reader::new(&chunk).collect())
        };
        // Sending fails only once the iterator is dropped.
        std::thread::spawn(move || drop(corpus.for_each_chunk(|_| cut, |chunk| sender.send(read(chunk)))));
        receiver.into_iter().flatten()
    }
}

impl FromStr for Tree {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        super::parse(text)
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&super::to_string(self))
    }
}

impl fmt::Debug for Tree {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Tree {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Tree {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
