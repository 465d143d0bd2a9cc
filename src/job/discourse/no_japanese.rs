//! What the jobs on discourse say to Japanese in a build without its dictionary reader.

use anyhow::bail;

use crate::corpus::Chunk;
use crate::discourse::{Document, Unit};
use crate::discourse_parser::Schemes;
use crate::job::{Models, Remarks, Result};

pub enum Divider {}

fn refuse<T>() -> Result<T> {
    bail!("this treeform was built without the feature `japanese`")
}

impl Models {
    pub(super) fn has_own_units(&self) -> Result<bool> {
        Ok(false)
    }

    pub(super) fn divider(&self) -> Result<Divider> {
        refuse()
    }

    pub(super) fn load_japanese(&self, _: Schemes) -> Result<()> {
        Ok(())
    }

    pub(super) fn parse_japanese(&self, _: &mut Document, _: Schemes) -> Result<()> {
        refuse()
    }
}

impl Divider {
    pub fn divide<'a>(&self, _: impl IntoIterator<Item = &'a Unit>) -> Result<Vec<Unit>> {
        match *self {}
    }
}

pub(super) fn label_clauses(_: &Chunk, _: &Models, _: bool, _: &Remarks) -> Result<String> {
    refuse()
}

pub(super) fn label_text(_: &str, _: &str, _: &Models, _: bool) -> Result<String> {
    refuse()
}
