//! The relation schemes, described.

use std::fmt::{self, Display};

use serde::Serialize;
use serde_json::{Map, Value};

use crate::discourse::Scheme;
use crate::job::Result;
use crate::table::{row, table};

#[derive(Serialize)]
#[serde(untagged)]
pub enum Listing<'a> {
    Schemes(&'a [Scheme]),
    Relations(&'a Scheme),
    /// What each relation becomes, if anything.
    Mapping(Map<String, Value>),
}

impl<'a> Listing<'a> {
    /// The built-in schemes; or one scheme's relations; or their images in a `target`.
    pub fn of(scheme: Option<&'a Scheme>, target: Option<&Scheme>) -> Result<Self> {
        let Some(scheme) = scheme else { return Ok(Self::Schemes(Scheme::built_in())) };
        let Some(target) = target else { return Ok(Self::Relations(scheme)) };
        let mapping = scheme.mapping_to(target)?;
        let image = |name| mapping.get(name).map(|image| image.name.as_str()).into();
        Ok(Self::Mapping(scheme.relations.iter().map(|it| (it.name.clone(), image(&it.name))).collect()))
    }
}

impl Display for Listing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rows: Vec<_> = match self {
            Self::Schemes(schemes) => schemes.iter().map(|scheme| row(&scheme.name, [&scheme.description])).collect(),
            Self::Relations(scheme) => {
                scheme.relations.iter().map(|it| row(&it.name, [&it.meaning, &it.markers.join(", ")])).collect()
            }
            Self::Mapping(images) => {
                images.iter().map(|(name, image)| row(name, [image.as_str().unwrap_or("-")])).collect()
            }
        };
        f.write_str(&table(3, rows))
    }
}
