//! The documents of one `.rels` file put together again. Their rows may alternate, and DISRPT's scorer goes by order.

use super::destination::Written;

/// A converted document's file, and where its rows stood there.
pub(super) type Places = (String, Vec<usize>);

#[derive(Default)]
pub(super) struct Table {
    /// The file that is being gathered, and its first document.
    first: Option<(String, Written)>,
    rows: Vec<(usize, String)>,
}

impl Table {
    /// Takes the next document, and gives back whatever is now complete.
    pub fn add(&mut self, written: Written, places: Option<Places>) -> impl Iterator<Item = Written> + use<> {
        let is_same_file = self.first.as_ref().zip(places.as_ref()).is_some_and(|(first, next)| first.0 == next.0);
        let complete = if is_same_file { None } else { self.finish() };
        let Some((file, offsets)) = places else { return complete.into_iter().chain(Some(written)) };
        let rows = written.text.split_inclusive('\n').skip(1).map(str::to_owned);
        self.rows.extend(offsets.into_iter().chain(std::iter::repeat(usize::MAX)).zip(rows));
        self.first.get_or_insert((file, written));
        complete.into_iter().chain(None)
    }

    pub fn finish(&mut self) -> Option<Written> {
        let (_, first) = self.first.take()?;
        self.rows.sort_by_key(|&(offset, _)| offset);
        let header = first.text.split_inclusive('\n').take(1).map(str::to_owned);
        let text = header.chain(self.rows.drain(..).map(|(_, row)| row)).collect();
        Some(Written { text, ..first })
    }
}
