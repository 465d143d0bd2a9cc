//! The bound on the work of a search.

/// How many more nodes may be tried. The default is ample for one tree, and is spent in a fraction of a second.
#[derive(Clone, Copy, Debug)]
pub struct Budget(u64);

impl Budget {
    pub const DEFAULT_STEPS: u64 = 20_000_000;

    pub fn new(n_steps: u64) -> Self {
        Self(n_steps)
    }

    /// Takes steps off for work done outside a search.
    #[inline]
    pub fn spend(&mut self, n_steps: u64) -> Result<(), Exhausted> {
        self.0 = self.0.checked_sub(n_steps).ok_or(Exhausted)?;
        Ok(())
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self(Self::DEFAULT_STEPS)
    }
}

/// A search ran out of its [`Budget`], or one of its regular expressions backtracked past its limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the pattern backtracks too much on this tree; make its descriptions or relations narrower")]
pub struct Exhausted;
