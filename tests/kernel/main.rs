mod command;
#[path = "../common/mod.rs"]
mod common;
mod naive;
mod properties;
mod similarity;
mod values;

fn run(command: &str, options: &str, input: &str) -> common::Run {
    common::treeform(&[command].into_iter().chain(options.split_whitespace()).collect::<Vec<_>>(), input)
}

fn kernel(options: &str, input: &str) -> common::Run {
    run("kernel", options, input)
}

fn numbers(text: &str) -> Vec<f64> {
    text.split_whitespace().map(|number| number.parse().unwrap()).collect()
}

fn matrix(options: &str, input: &str) -> Vec<f64> {
    numbers(&kernel(options, input).ok())
}

#[track_caller]
fn assert_close(found: &[f64], expected: &[f64]) {
    assert_eq!(found.len(), expected.len());
    for (at, (found, expected)) in found.iter().zip(expected).enumerate() {
        assert!((found - expected).abs() <= 1e-12 * expected.abs(), "value {at} is {found}, not {expected}");
    }
}
