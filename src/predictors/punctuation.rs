//! Giving each leaf of punctuation to the token that shows it.

use smallvec::SmallVec;

use crate::penn;

/// Adds to each token's words the leaves between them, and those around them that its own ends spell.
pub fn attach(tokens: &[&str], leaves: &[&str], owned: &mut [SmallVec<[usize; 2]>]) {
    let leaves: Vec<_> = leaves.iter().map(|leaf| plain(leaf)).collect();
    let is_symbol = |leaf: &usize| !leaves[*leaf].contains(char::is_alphanumeric);
    // The first leaf after those of the token before.
    let mut next = 0;
    for (token, owned) in tokens.iter().map(|token| plain(token)).zip(owned) {
        let mut after = closing(&token);
        if let (Some(&first), Some(&last)) = (owned.first(), owned.last()) {
            let mut before = opening(&token).strip_suffix(opening(&leaves[first])).unwrap_or_default();
            let free = (if next <= first { next } else { 0 }..first).rev().take_while(is_symbol);
            let mut shown: SmallVec<_> =
                free.filter(|&leaf| before.rfind(&leaves[leaf]).map(|at| before = &before[..at]).is_some()).collect();
            shown.reverse();
            shown.extend(first..=last);
            (*owned, next) = (shown, last + 1);
            after = after.strip_prefix(closing(&leaves[last])).unwrap_or(after);
        } else if token.contains(char::is_alphanumeric) {
            continue;
        }
        for leaf in (next..leaves.len()).take_while(is_symbol) {
            if let Some((_, rest)) = after.split_once(&leaves[leaf]) {
                owned.push(leaf);
                (after, next) = (rest, leaf + 1);
            }
            if after.is_empty() {
                break;
            }
        }
    }
}

/// The token with one spelling for all quotes, one for all dashes and one for an ellipsis.
fn plain(token: &str) -> String {
    let token = penn::unescape(token).replace("``", "'").replace("''", "'").replace("--", "-").replace("...", "…");
    token.replace(['"', '`', '‘', '’', '“', '”', '«', '»'], "'").replace(['–', '—'], "-")
}

/// What stands before the first letter or digit.
fn opening(token: &str) -> &str {
    token.split(char::is_alphanumeric).next().unwrap_or_default()
}

/// What stands after the last.
fn closing(token: &str) -> &str {
    token.rsplit(char::is_alphanumeric).next().unwrap_or_default()
}
