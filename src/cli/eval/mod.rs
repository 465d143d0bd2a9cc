mod brackets;
mod conditions;
mod deps;
mod discourse;
#[cfg(all(feature = "neural", feature = "japanese"))]
mod kwdlc;
mod penn;
mod ud;
mod unbounded;

use super::Context;

/// Score a system's output against a reference
#[derive(clap::Subcommand)]
pub enum Command {
    Unbounded(unbounded::Args),
    Deps(deps::Args),
    Brackets(brackets::Args),
    Penn(penn::Args),
    Ud(ud::Args),
    Discourse(discourse::Args),
    #[cfg(all(feature = "neural", feature = "japanese"))]
    Kwdlc(kwdlc::Args),
    Conditions(Box<conditions::Args>),
}

impl Command {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        match self {
            Self::Unbounded(args) => args.run(context),
            Self::Deps(args) => args.run(context),
            Self::Brackets(args) => args.run(context),
            Self::Penn(args) => args.run(context),
            Self::Ud(args) => args.run(context),
            Self::Discourse(args) => args.run(context),
            #[cfg(all(feature = "neural", feature = "japanese"))]
            Self::Kwdlc(args) => args.run(context),
            Self::Conditions(args) => args.run(context),
        }
    }
}
