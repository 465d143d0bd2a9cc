//! The extension module behind the Python package. It turns Python's values into library calls, and back.

mod conditions;
mod conversion;
mod discourse;
mod discourse_parser;
mod error;
mod gaps;
mod grammar;
mod graph;
mod input;
mod kernel;
mod models;
mod parser;
mod pattern;
mod predictors;
mod run;
mod score;
mod script;
mod tense;
mod tree;
mod treebank;
mod value;

use std::ffi::OsString;
use std::io::Write;

use pyo3::prelude::*;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Runs a command line, and returns its exit status.
#[pyfunction]
fn run_command(py: Python, arguments: Vec<OsString>) -> u8 {
    let status = py.allow_threads(|| treeform::cli::main(arguments));
    // Rust flushes only at the end of its own `main`.
    let _ = std::io::stdout().flush();
    status
}

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        conditions::{ConditionDetector, read_conditions, score_conditions},
        conversion::{check, conversion_summary, convert, convert_to_ud, dependencies},
        discourse::{Document, discourse_similarity, discourse_stats, read_discourse, score_discourse},
        discourse_parser::DiscourseParser,
        gaps::{gap_summary, gaps},
        grammar::Grammar,
        graph::Graph,
        kernel::Kernel,
        parser::Parser,
        pattern::{Match, Pattern},
        predictors::predictors,
        run_command,
        score::{score_brackets, score_dependencies, score_penn, score_ud, score_unbounded},
        script::Script,
        tense::{tense_shifts, tenses},
        tree::Tree,
        treebank::{read, stats, write},
    };

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
