use crate::text::{Splitting, Tokenizer};

#[derive(clap::Args)]
pub struct SplittingArgs {
    /// Read text as one sentence a line
    #[arg(long)]
    lines: bool,
    /// Read text as one sentence a line, with spaces between its tokens
    #[arg(long)]
    tokenized: bool,
}

impl SplittingArgs {
    pub fn splitting<'a>(&self, tokenizer: &'a Tokenizer) -> Splitting<'a> {
        Splitting::new(tokenizer, self.lines, self.tokenized)
    }
}
