use std::io::Write;
use std::path::PathBuf;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anyhow::{anyhow, bail};
use clap::ColorChoice;
use serde::Serialize;
use serde_json::json;

use super::Context;
use super::flags::PatternArgs;
use crate::grep::{self, Describe, Details, Event, Hit, Origin, Query, View};
use crate::pattern::{self, Budget, Pattern};
use crate::stats::Tally;

/// Search trees with Tregex patterns
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("view").conflicts_with_all(["count"]))]
pub struct Args {
    /// A Tregex pattern, such as 'NP < JJ=modifier'. Left out if -e or --patterns is given
    #[arg(required_unless_present_any = ["more_patterns", "pattern_files"], allow_hyphen_values = true)]
    #[arg(value_parser = not_a_flag)]
    pattern: Option<String>,
    /// Files, folders or archives of trees [default: standard input]
    files: Vec<PathBuf>,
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

#[derive(Serialize)]
struct Record<'a> {
    file: &'a str,
    tree: usize,
    line: Option<usize>,
    pattern: &'a str,
    #[serde(flatten)]
    details: Details,
}

impl Args {
    pub fn run(mut self, context: &mut Context) -> anyhow::Result<()> {
        if self.more_patterns.is_empty() && self.pattern_files.is_empty() {
            self.more_patterns.extend(self.pattern.take());
        }
        self.files.splice(..0, self.pattern.take().map(PathBuf::from));
        let query = Query { patterns: self.compile(context)?, once: self.once, budget: Budget::new(self.max_steps) };
        if let Some(name) =
            self.names.iter().find(|name| query.patterns.iter().all(|one| one.name_index(name).is_none()))
        {
            bail!("no node is named `{name}`; write `={name}` after its description");
        }
        let view = self.view(context);
        let show = |hit: Hit| hit.show(view, &self.names);
        if self.count {
            let counts = self.search(context, &query, None, |_, _, ()| Ok(()))?;
            self.print_counts(context, &query, &counts)?;
        } else if self.frequency {
            let mut tally = Tally::default();
            self.search(context, &query, Some(&show), |_, origin, text| {
                tally.add(&(self.prefix(&query, origin) + &text));
                Ok(())
            })?;
            match self.json {
                true => context.write_json(&tally)?,
                false => tally.ranked().iter().try_for_each(|(text, count)| writeln!(context, "{count}\t{text}"))?,
            }
        } else if self.json {
            self.search(context, &query, Some(&|hit: Hit| hit.details()), |context, origin, details| {
                let Origin { location, tree, pattern_index } = origin;
                let pattern = query.patterns[pattern_index].as_str();
                context.write_json(&Record { file: &location.file, tree, line: location.line, pattern, details })
            })?;
        } else {
            self.search(context, &query, Some(&show), |context, origin, text| {
                writeln!(context, "{}{text}", self.prefix(&query, origin))
            })?;
        }
        Ok(())
    }

    fn compile(&self, context: &Context) -> anyhow::Result<Vec<Pattern>> {
        let (macros, heads) = (self.dialect.macros(context)?, self.dialect.heads(context)?);
        let compile = |file: &str, line: usize, text: &str| {
            let expanded = macros.iter().try_fold(text.to_owned(), |text, macros| macros.expand(&text))?;
            let pattern = Pattern::new(&expanded).map_err(|error| diagnose(file, line, &expanded, error))?;
            anyhow::Ok(heads.iter().cloned().fold(pattern, Pattern::with_heads))
        };
        let mut patterns: Vec<_> = self.more_patterns.iter().map(|text| compile("<pattern>", 1, text)).collect();
        for path in &self.pattern_files {
            let (file, text) = (path.to_string_lossy(), context.read_text(path)?);
            patterns.extend(grep::split_patterns(&text).iter().map(|(line, text)| compile(&file, *line, text)));
        }
        if patterns.is_empty() {
            bail!("{} holds no pattern", self.pattern_files[0].display());
        }
        patterns.into_iter().collect()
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

    fn prefix(&self, query: &Query, origin: Origin) -> String {
        let fields = [
            (self.filename || self.highlight).then(|| format!("{}:", origin.location.file)),
            (self.number || self.highlight || self.code).then(|| format!("{}:", origin.tree)),
        ];
        let pattern = (query.patterns.len() > 1).then(|| format!("{}\t", origin.pattern_index + 1));
        pattern.into_iter().chain(fields.into_iter().flatten()).collect()
    }

    fn search<T: Send>(
        &self,
        context: &mut Context,
        query: &Query,
        describe: Describe<T>,
        mut print: impl FnMut(&mut Context, Origin, T) -> std::io::Result<()>,
    ) -> anyhow::Result<Vec<usize>> {
        let counts = query.run(&context.corpus(&self.files), describe, |event| {
            match event {
                Event::Match(origin, value) => print(context, origin, value)?,
                Event::GuessedHead(label) => context
                    .note(format_args!("warning: no head rule covers `{label}`, so the `otherwise` rule was used")),
                Event::Trouble(error) => context.report(error),
            }
            anyhow::Ok(())
        })?;
        if counts.iter().all(|&count| count == 0) {
            context.fail();
        }
        Ok(counts)
    }

    fn print_counts(&self, context: &mut Context, query: &Query, counts: &[usize]) -> std::io::Result<()> {
        let mut rows = query.patterns.iter().map(Pattern::as_str).zip(counts);
        match counts {
            _ if self.json => {
                let patterns: Vec<_> =
                    rows.map(|(pattern, count)| json!({"pattern": pattern, "count": count})).collect();
                context.write_json(&json!({"count": counts.iter().sum::<usize>(), "patterns": patterns}))
            }
            [count] => writeln!(context, "{count}"),
            _ => rows.try_for_each(|(pattern, count)| writeln!(context, "{count}\t{}", pattern.replace('\n', " "))),
        }
    }
}

fn diagnose(file: &str, line: usize, text: &str, error: pattern::Error) -> anyhow::Error {
    let snippet =
        Snippet::source(text).path(file).line_start(line).annotation(AnnotationKind::Primary.span(error.span));
    let report = Group::with_title(Level::ERROR.no_name().primary_title(&error.message)).element(snippet);
    anyhow!(Renderer::plain().render(&[report]))
}
