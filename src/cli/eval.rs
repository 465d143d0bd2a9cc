use super::Context;

/// Score a system's output against a reference
#[derive(clap::Subcommand)]
pub enum Command {
    Conditions(Box<super::conditions::EvalArgs>),
    Deps(super::eval_deps::Args),
    Unbounded(super::eval_unbounded::Args),
    Discourse(super::discourse::eval::Args),
    Brackets(super::brackets::Args),
}

impl Command {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        match self {
            Self::Conditions(args) => args.run(context),
            Self::Deps(args) => args.run(context),
            Self::Unbounded(args) => args.run(context),
            Self::Discourse(args) => args.run(context),
            Self::Brackets(args) => args.run(context),
        }
    }
}
