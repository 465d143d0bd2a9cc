//! The kinds of dependency that a suite is divided into.

use serde::{Deserialize, Serialize};

/// The suite's seven constructions, in the order of the published tables, and then the further families.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "&str", try_from = "String")]
pub enum Construction {
    ObjectRelative,
    ObjectReducedRelative,
    SubjectRelative,
    FreeRelative,
    ObjectQuestion,
    RightNodeRaising,
    EmbeddedSubject,
    Control,
    LongExtraction,
    AdjunctExtraction,
    Tough,
    ParasiticGap,
    Comparative,
    Gapping,
}

impl Construction {
    /// The seven of the published suite.
    pub const ALL: [Self; 7] = [
        Self::ObjectRelative,
        Self::ObjectReducedRelative,
        Self::SubjectRelative,
        Self::FreeRelative,
        Self::ObjectQuestion,
        Self::RightNodeRaising,
        Self::EmbeddedSubject,
    ];

    /// Those that only an extracted suite has. They are scored one by one, and count towards no total.
    pub const FAMILIES: [Self; 7] = [
        Self::Control,
        Self::LongExtraction,
        Self::AdjunctExtraction,
        Self::Tough,
        Self::ParasiticGap,
        Self::Comparative,
        Self::Gapping,
    ];

    pub fn is_published(self) -> bool {
        Self::ALL.contains(&self)
    }

    /// The published constructions, then the families.
    pub fn each() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().chain(Self::FAMILIES)
    }

    /// The name of its folder.
    pub fn name(self) -> &'static str {
        self.names().0
    }

    /// Its heading in a table.
    pub fn title(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::ObjectRelative => ("obj_extract_rel_clause", "Obj RC"),
            Self::ObjectReducedRelative => ("obj_extract_red_rel", "Obj Red"),
            Self::SubjectRelative => ("sbj_extract_rel_clause", "Sbj RC"),
            Self::FreeRelative => ("obj_free_rels", "Free"),
            Self::ObjectQuestion => ("obj_qus", "Obj Q"),
            Self::RightNodeRaising => ("right_node_raising", "RNR"),
            Self::EmbeddedSubject => ("sbj_embedded", "Sbj Embed"),
            Self::Control => ("control", "Control"),
            Self::LongExtraction => ("long_extraction", "Long"),
            Self::AdjunctExtraction => ("adjunct_extraction", "Adjunct"),
            Self::Tough => ("tough", "Tough"),
            Self::ParasiticGap => ("parasitic_gap", "Parasitic"),
            Self::Comparative => ("comparative", "Compar"),
            Self::Gapping => ("gapping", "Gapping"),
        }
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::each().find(|construction| construction.name().eq_ignore_ascii_case(name))
    }
}

impl From<Construction> for &str {
    fn from(construction: Construction) -> Self {
        construction.name()
    }
}

impl TryFrom<String> for Construction {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let known = Self::each().map(Self::name).collect::<Vec<_>>().join(", ");
        Self::named(&name).ok_or_else(|| format!("unknown construction `{name}`; expected one of {known}"))
    }
}
