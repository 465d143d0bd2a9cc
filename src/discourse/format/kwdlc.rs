//! KWDLC's clauses as units. An arc leads from a clause to its cause, purpose, condition, evidence or concession.

use super::read::{Fault, assemble, split_before};
use crate::corpus::{Chunk, Location};
use crate::discourse::{Arc, Document, ROOT, Unit};
use crate::kwdlc::{self, Direction, Pair, Relation, Support};

pub fn split(text: &str) -> Vec<&str> {
    let mut n_documents = 0;
    split_before(text, |line| {
        let opens = kwdlc::holds_documents("", line);
        n_documents += usize::from(opens);
        // Comments before the first document are its own.
        opens && n_documents > 1
    })
}

pub fn read(text: &str) -> Result<Document, Fault<'_>> {
    let first = kwdlc::read(&Chunk::new("", text)).into_iter().next();
    let own = first.ok_or_else(|| Fault::at(text, "expected `# A-ID:` and a name"))?;
    let own = own.map_err(|error| Fault::at_line(text, error.location.line.unwrap_or(1), 1, error.message))?;
    let unit = |(number, clause): (usize, &String)| {
        let has_stop = clause.trim_end_matches(['」', '』', '）', ')']).ends_with(['。', '．', '！', '？', '!', '?']);
        Unit { ends_sentence: has_stop || number == own.clauses.len(), ..Unit::new(clause) }
    };
    let arc = |pair: &Pair| {
        let ([first, second], relation) = (pair.clauses.map(|clause| clause + 1), pair.relation()?.name());
        let is_backward = pair.labels[0].direction == Some(Direction::Backward);
        Some((if is_backward { Arc::new(first, second, relation) } else { Arc::new(second, first, relation) }, text))
    };
    let document = assemble((1..).zip(&own.clauses).map(unit).collect(), own.pairs.iter().filter_map(arc).collect())?;
    Ok(Document { name: own.name, ..document })
}

/// Whether it says more of a pair than the one relation that an arc holds.
pub fn has_votes(text: &str) -> bool {
    let pairs = kwdlc::read(&Chunk::new("", text)).into_iter().flatten().flat_map(|document| document.pairs);
    pairs.flat_map(|pair| pair.labels).any(|label| label.support != Support::Agreed)
}

/// The format has no place for other relations, nor for two between the same clauses.
pub fn write(document: &Document) -> String {
    let pair = |arc: &Arc| {
        let relation = Relation::named(&arc.relation)?;
        let direction = match relation {
            Relation::Contrast => Direction::Neither,
            _ if arc.head < arc.dependent => Direction::Backward,
            _ => Direction::Forward,
        };
        Some(Pair::new([arc.head.min(arc.dependent) - 1, arc.head.max(arc.dependent) - 1], relation, direction))
    };
    let arcs = document.arcs().filter(|arc| arc.head != ROOT && arc.head != arc.dependent);
    let mut pairs: Vec<_> = arcs.filter_map(pair).collect();
    pairs.sort_by_key(|pair| pair.clauses);
    pairs.dedup_by_key(|pair| pair.clauses);
    let clauses = document.units().map(|unit| unit.text.clone()).collect();
    kwdlc::Document { pairs, ..kwdlc::Document::new(&document.name, Location::file(&*document.file), clauses) }
        .to_string()
}
