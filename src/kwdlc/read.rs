use rustc_hash::FxHashSet;

use super::{Direction, Document, ID, Label, MINORITY, Pair, Relation, Support, UNRELATED};
use crate::corpus::{Chunk, Error, Location};

/// Whether a file that starts so is KWDLC's.
pub fn holds_documents(_name: &str, head: &str) -> bool {
    let mut lines = head.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
    // The corpus's other layers have such a line too, but no numbered clause after it.
    let is_named = lines.clone().take_while(|line| line.starts_with('#')).any(|line| name_in(line).is_some());
    is_named && lines.find(|line| !line.starts_with('#')).is_none_or(|line| line.starts_with(char::is_numeric))
}

fn name_in(line: &str) -> Option<&str> {
    Some(line.strip_prefix('#')?.trim_start().strip_prefix(&ID["# ".len()..])?.trim())
}

/// The documents of a file. A faulty one does not cost the others.
pub fn read(file: &Chunk) -> Vec<Result<Document, Error>> {
    let text = match file.text() {
        Ok(text) => text.replace("\r\n", "\n"),
        Err(error) => return vec![Err(error)],
    };
    let (mut documents, mut comments, mut paired) = (Vec::new(), Vec::new(), FxHashSet::default());
    for (number, line) in (1..).zip(text.split(['\r', '\n'])) {
        let (line, location) = (line.trim_ascii(), Location::line(file.name(), number));
        match (name_in(line), documents.last_mut()) {
            _ if line.trim().is_empty() => {}
            (Some(name), _) => {
                let comments = std::mem::take(&mut comments);
                documents.push(Ok(Document { comments, ..Document::new(name, location, Vec::new()) }));
                paired.clear();
            }
            (None, None) if line.starts_with('#') => comments.push(line.to_owned()),
            (None, None) => documents.push(Err(location.error(format!("expected `{ID}` and a name before this")))),
            (None, Some(last)) => {
                if let Ok(Err(message)) = last.as_mut().map(|document| add_line(document, line, &mut paired)) {
                    *last = Err(location.error(message));
                }
            }
        }
    }
    documents
}

fn add_line(document: &mut Document, line: &str, paired: &mut FxHashSet<[usize; 2]>) -> Result<(), String> {
    if line.starts_with('#') {
        document.comments.push(line.to_owned());
        return Ok(());
    }
    let (numbers, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let (rest, n_clauses) = (rest.trim_ascii(), document.clauses.len());
    let Some((first, second)) = numbers.split_once('-') else {
        if numbers.parse() != Ok(n_clauses + 1) {
            return Err(format!("expected clause {} or a pair such as 1-2, but found `{numbers}`", n_clauses + 1));
        } else if rest.chars().all(|character| character.is_whitespace() || character.is_control()) {
            return Err(format!("clause {numbers} has no text"));
        }
        document.clauses.push(rest.to_owned());
        return Ok(());
    };
    let clauses = match (first.parse::<usize>(), second.parse::<usize>()) {
        (Ok(first @ 1..), Ok(second)) if first < second && second <= n_clauses => [first - 1, second - 1],
        _ => return Err(format!("expected two of the {n_clauses} clauses, the earlier first, but found `{numbers}`")),
    };
    if !paired.insert(clauses) {
        return Err(format!("the pair {numbers} has a line already"));
    }
    // A pair may be listed with its label still to be filled in.
    let labels = rest.split_whitespace().filter(|&text| text != "_").map(label).collect::<Result<Vec<_>, _>>()?;
    document.pairs.extend((!labels.is_empty()).then_some(Pair { clauses, labels }));
    Ok(())
}

fn label(text: &str) -> Result<Label, String> {
    let (name, support) = match text.split_once(':') {
        None => (text, Support::Agreed),
        Some((name, MINORITY)) => (name, Support::Minority),
        Some((name, votes)) => {
            let unclear = |_| format!("expected a number of votes or {MINORITY} after the colon of `{text}`");
            (name, Support::Votes(votes.parse().map_err(unclear)?))
        }
    };
    let (name, direction) = match name.strip_suffix([')', '）']).and_then(|name| name.split_once(['(', '（'])) {
        None => (name, None),
        Some((name, written)) => {
            let found = Direction::ALL.into_iter().find(|direction| direction.name() == written);
            let names = Direction::ALL.map(Direction::name).join(", ");
            (name, Some(found.ok_or_else(|| format!("the direction `{written}` is none of {names}"))?))
        }
    };
    if name != UNRELATED && Relation::named(name).is_none() {
        let names = Relation::ALL.map(Relation::name).join(", ");
        return Err(format!("the relation `{name}` is none of {names}, {UNRELATED}"));
    }
    Ok(Label { name: name.to_owned(), direction, support })
}
