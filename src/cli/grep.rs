use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::ColorChoice;

use super::Context;
use super::flags::PatternArgs;
use crate::grep::{Query, View};
use crate::job::grep::{Search, compile};
use crate::job::table::Columns;
use crate::pattern::Budget;

/// Search trees with Tregex patterns
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("view").conflicts_with_all(["count"]))]
pub struct Args {
    /// A Tregex pattern, such as 'NP < JJ=modifier'. Left out if -e or --patterns is given
    #[arg(required_unless_present_any = ["more_patterns", "pattern_files"], allow_hyphen_values = true)]
    #[arg(value_parser = not_a_flag)]
    pattern: Option<String>,
    /// Files, folders or archives of trees or of discourse treebanks [default: standard input]
    files: Vec<PathBuf>,
    /// Read only discourse files, though a folder has bracketed trees too
    #[arg(long, value_name = "FORMAT", value_parser = ["discourse"], conflicts_with = "table")]
    from: Option<String>,
    /// Search for this pattern; may be repeated
    #[arg(short = 'e', long = "pattern", value_name = "PATTERN", allow_hyphen_values = true)]
    more_patterns: Vec<String>,
    /// Search for the patterns in this file, one a line
    #[arg(long = "patterns", value_name = "FILE")]
    pattern_files: Vec<PathBuf>,
    #[command(flatten)]
    dialect: PatternArgs,
    /// Report a node once, however many ways a pattern matches at it
    #[arg(long)]
    once: bool,
    /// Give up on a tree after trying this many nodes
    #[arg(long, value_name = "N", default_value_t = Budget::DEFAULT_STEPS)]
    max_steps: u64,

    /// Print only the number of matches
    #[arg(short, short_alias = 'C', long, help_heading = "Output")]
    count: bool,
    /// Print each distinct output once with its count, commonest first
    #[arg(long, conflicts_with = "count", help_heading = "Output")]
    frequency: bool,
    /// Print CSV with a row for each file, and a column for each pattern or for each [NAME] in a file of patterns
    #[arg(long, conflicts_with_all = ["count", "frequency", "view", "whole", "names"], help_heading = "Output")]
    table: bool,
    /// Print JSON; for matches, one object a line with words, spans and named nodes
    #[arg(long, help_heading = "Output")]
    json: bool,
    /// Print the node with this name instead of the match; may be repeated
    #[arg(long = "node", value_name = "NAME", help_heading = "Output")]
    names: Vec<String>,
    /// Print the whole tree, with the match in colour on a terminal; with -t, its words
    #[arg(short, long, conflicts_with_all = ["count", "highlight", "leaves", "label", "code"], help_heading = "Output")]
    whole: bool,
    /// Print file, tree number and the whole tree, with the match between [[ and ]]
    #[arg(long, group = "view", help_heading = "Output")]
    highlight: bool,
    /// Print the match's words
    #[arg(short = 't', long, group = "view", help_heading = "Output")]
    words: bool,
    /// Print the match's words and empty elements
    #[arg(long, group = "view", help_heading = "Output")]
    leaves: bool,
    /// Print the match's label
    #[arg(short = 'u', long, group = "view", help_heading = "Output")]
    label: bool,
    /// Print TREE:NODE, both counted from 1
    #[arg(short = 'x', long, group = "view", help_heading = "Output")]
    code: bool,
    /// Start each line with the file's name
    #[arg(short = 'f', short_alias = 'H', long, help_heading = "Output")]
    filename: bool,
    /// Start each line with the tree's number in its file
    #[arg(short = 'n', long, help_heading = "Output")]
    number: bool,
    /// When to use colour
    #[arg(long, value_name = "WHEN", default_value = "auto", help_heading = "Output")]
    color: ColorChoice,
    /// Tregex's flag for one match a line, which is always so here
    #[arg(short = 's', hide = true)]
    _one_line: bool,
}

/// A pattern may start with a hyphen, as `-NONE-` does, so a mistyped flag would pass for one.
fn not_a_flag(text: &str) -> Result<String, &'static str> {
    let is_flag = text.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_lowercase));
    if is_flag { Err("grep has no such flag; for a pattern that starts so, use -e") } else { Ok(text.to_owned()) }
}

/// Whether `-o` seems to have taken the first of the files that `*.mrg` stands for.
fn is_first_of(output: &Path, files: &[PathBuf]) -> bool {
    let is_sibling = |file: &PathBuf| (file.parent(), file.extension()) == (output.parent(), output.extension());
    output.is_file() && files.first().is_some_and(|first| first.is_file() && is_sibling(first) && output < first)
}

impl Args {
    pub fn run(mut self, context: &mut Context) -> anyhow::Result<()> {
        if self.more_patterns.is_empty() && self.pattern_files.is_empty() {
            let names_file = self.pattern.as_ref().is_some_and(|pattern| Path::new(pattern).exists());
            let advice = "-o takes the name of the output, and the pattern names a file; Tregex's -o is --once here";
            ensure!(!names_file || context.output_path().is_none(), advice);
            self.more_patterns.extend(self.pattern.take());
        }
        self.files.splice(..0, self.pattern.take().map(PathBuf::from));
        if let Some(output) = context.output_path().filter(|output| is_first_of(output, &self.files)) {
            let advice = "Tregex's -o is --once here, and --force replaces the file";
            ensure!(context.is_forced(), "{} is left as it was, as it looks like an input; {advice}", output.display());
        }
        let (columns, budget) = (self.compile(context)?, Budget::new(self.max_steps));
        if self.table {
            let table = columns.table(&context.corpus(&self.files), budget, &context.remarks())?;
            return context.write_report(&table, self.json);
        }
        let search = Search {
            query: Query { patterns: columns.patterns(), once: self.once, budget, as_discourse: self.from.is_some() },
            view: self.view(context),
            names: &self.names,
            shows_file: self.filename || self.highlight,
            shows_tree: self.number || self.highlight || self.code,
        };
        let (corpus, remarks) = (context.corpus(&self.files), context.remarks());
        let counts = if self.count {
            let counts = search.count(&corpus, &remarks)?;
            context.write_report(&counts, self.json).map(|()| counts)
        } else if self.frequency {
            let (counts, tally) = search.frequencies(&corpus, &remarks)?;
            if self.json { context.write_report(&tally, true) } else { context.write_rows(tally) }.map(|()| counts)
        } else if self.json {
            search.records(&corpus, &remarks, |line| context.write_text(line))
        } else if context.output_path().is_some() {
            search.lines(&corpus, &remarks, |line| context.write_rows(line))
        } else {
            search.lines(&corpus, &remarks, |line| context.write_text(line))
        }?;
        context.fail_if(counts.count == 0);
        Ok(())
    }

    fn compile(&self, context: &Context) -> anyhow::Result<Columns> {
        let (macros, heads) = (self.dialect.macros(context)?, self.dialect.heads(context)?);
        let compile = |place: (&str, usize), text: &str| compile(place, text, &macros, heads.as_ref());
        let mut columns = Columns::default();
        for text in &self.more_patterns {
            columns.add_pattern(compile(("<pattern>", 1), text)?);
        }
        for path in &self.pattern_files {
            columns.add_file((&path.to_string_lossy(), &context.read_text(path)?), compile)?;
        }
        ensure!(!columns.patterns().is_empty(), "{} holds no pattern", self.pattern_files[0].display());
        Ok(columns)
    }

    fn view(&self, context: &Context) -> View {
        let is_coloured = match self.color {
            ColorChoice::Auto => context.writes_to_terminal() && std::env::var_os("NO_COLOR").is_none() && !self.json,
            choice => choice == ColorChoice::Always,
        };
        let views = [
            (self.whole && self.words, View::Sentence),
            (self.whole, View::WholeTree(if is_coloured { ["\x1b[1;31m", "\x1b[0m"] } else { ["", ""] })),
            (self.highlight, View::WholeTree(if is_coloured { ["\x1b[1;31m[[", "]]\x1b[0m"] } else { ["[[", "]]"] })),
            (self.words, View::Words),
            (self.leaves, View::Leaves),
            (self.label, View::Label),
            (self.code, View::Number),
        ];
        views.into_iter().find_map(|(is_chosen, view)| is_chosen.then_some(view)).unwrap_or(View::Subtree)
    }
}
