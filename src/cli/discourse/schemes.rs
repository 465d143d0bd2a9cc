use super::load_scheme;
use crate::cli::Context;
use crate::job::discourse::Listing;

/// List the relation schemes, or one scheme's relations with their meanings and markers
#[derive(clap::Args)]
pub struct Args {
    /// A scheme's name or file
    scheme: Option<String>,
    /// Show what each relation becomes in this scheme instead
    #[arg(long, value_name = "SCHEME", requires = "scheme")]
    relabel: Option<String>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let (scheme, target) =
            (load_scheme(context, self.scheme.as_deref())?, load_scheme(context, self.relabel.as_deref())?);
        context.write_report(&Listing::of(scheme.as_ref(), target.as_ref())?, self.json)
    }
}
