use std::io::Write;

use super::load_scheme;
use crate::cli::Context;
use crate::discourse::Scheme;
use crate::table::{row, table};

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
        let rows: Vec<_> = match (scheme, target) {
            (None, _) if self.json => return Ok(context.write_json(&Scheme::built_in())?),
            (None, _) => Scheme::built_in().iter().map(|scheme| row(&scheme.name, [&scheme.description])).collect(),
            (Some(scheme), None) if self.json => return Ok(context.write_json(&scheme)?),
            (Some(scheme), None) => {
                scheme.relations.iter().map(|it| row(&it.name, [&it.meaning, &it.markers.join(", ")])).collect()
            }
            (Some(scheme), Some(target)) => {
                let mapping = scheme.mapping_to(&target)?;
                let image = |name| mapping.get(name).map(|image| image.name.as_str());
                let pairs = scheme.relations.iter().map(|relation| (&relation.name, image(&relation.name)));
                if self.json {
                    let object: serde_json::Value = pairs.collect();
                    return Ok(context.write_json(&object)?);
                }
                pairs.map(|(name, image)| row(name, [image.unwrap_or("-")])).collect()
            }
        };
        Ok(write!(context, "{}", table(3, rows))?)
    }
}
