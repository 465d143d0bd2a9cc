//! Sharing one operation among the threads.

use rayon::prelude::*;

/// Work on a pool's thread is already one share of a larger job, and splitting it again would only cost time.
fn is_alone() -> bool {
    rayon::current_thread_index().is_none() && rayon::current_num_threads() > 1
}

/// Calls `work` with each chunk and the index of its first element.
pub fn for_chunks(out: &mut [f32], chunk_len: usize, work: impl Fn(usize, &mut [f32]) + Sync) {
    let work = |(index, chunk)| work(index * chunk_len, chunk);
    if out.len() > chunk_len && is_alone() {
        out.par_chunks_mut(chunk_len).enumerate().for_each(work);
    } else {
        out.chunks_mut(chunk_len.max(1)).enumerate().for_each(work);
    }
}

/// Calls `work` with each group of rows and the index of its first row.
pub fn for_groups(mut out: &mut [f32], width: usize, lengths: &[usize], work: impl Fn(usize, &mut [f32]) + Sync) {
    let mut start = 0;
    let groups = lengths.iter().filter(|&&length| length > 0).map(|length| {
        start += length;
        (start - length, out.split_off_mut(..length * width).expect("the groups lie within the rows"))
    });
    if lengths.len() > 1 && is_alone() {
        groups.collect::<Vec<_>>().into_par_iter().for_each(|(start, group)| work(start, group));
    } else {
        groups.for_each(|(start, group)| work(start, group));
    }
}
