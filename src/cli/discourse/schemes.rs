use std::io::Write;

use super::load_scheme;
use crate::cli::Context;
use crate::cli::table::{row, table};
use crate::discourse::{Relation, Scheme};

/// List the relation schemes, or one scheme's relations with their meanings and markers
#[derive(clap::Args)]
pub struct Args {
    /// A scheme's name or file
    scheme: Option<String>,
    /// Show what each relation becomes in this scheme instead
    #[arg(long, value_name = "SCHEME", requires = "scheme", conflicts_with = "json")]
    to: Option<String>,
    /// Print the schemes as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let rows: Vec<_> =
            match (load_scheme(context, self.scheme.as_deref())?, load_scheme(context, self.to.as_deref())?) {
                (None, _) if self.json => return Ok(context.write_json(&Scheme::built_in())?),
                (Some(scheme), _) if self.json => return Ok(context.write_json(&scheme)?),
                (None, _) => Scheme::built_in().iter().map(|scheme| row(&scheme.name, [&scheme.description])).collect(),
                (Some(scheme), None) => {
                    scheme.relations.iter().map(|it| row(&it.name, [&it.meaning, &it.markers.join(", ")])).collect()
                }
                (Some(scheme), Some(target)) => {
                    let mapping = scheme.mapping_to(&target)?;
                    let image = |relation: &Relation| mapping.get(&relation.name).map_or("-", |image| &image.name);
                    scheme.relations.iter().map(|relation| row(&relation.name, [image(relation)])).collect()
                }
            };
        Ok(write!(context, "{}", table(3, rows))?)
    }
}
