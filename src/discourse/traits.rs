//! A document's standard traits.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Arc, Document, Fields, Format, Nuclearity, Unit};
use crate::corpus::Error;

impl FromStr for Document {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        super::parse("<text>", text)
    }
}

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&Format::Tsv.write(self))
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Record {
    name: String,
    fields: Fields,
    declared_relations: Vec<(String, Nuclearity)>,
    units: Vec<Unit>,
    arcs: Vec<Arc>,
}

impl Serialize for Document {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let record = Record {
            name: self.name.clone(),
            fields: self.fields.clone(),
            declared_relations: self.declared_relations.clone(),
            units: self.units().cloned().collect(),
            arcs: self.arcs().cloned().collect(),
        };
        record.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Document {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Record { name, fields, declared_relations, units, arcs } = Record::deserialize(deserializer)?;
        let mut document = Self { fields, declared_relations, ..Self::new(name, units) };
        document.set_arcs(arcs).map_err(serde::de::Error::custom)?;
        Ok(document)
    }
}
