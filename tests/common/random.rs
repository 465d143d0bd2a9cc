//! Random patterns, and small trees in which they often match.

use fastrand::Rng;

const DESCRIPTIONS: [&str; 15] = [
    "Ab",
    r"/^b\/cd$/",
    "/(?i)^AB$/",
    "/Ab|cd/",
    "A",
    "B",
    "A|C",
    "@A",
    "!B",
    "!@A",
    "__",
    "/^A/",
    "/-x/",
    "!/b/",
    r"/^\($/",
];
const RELATIONS: [&str; 20] = [
    "<", ">", "<<", ">>", "$", "$+", "$--", "==", "<,", "<-", "<:", "<2", ">-1", ">:", "<#", ">#", ".", ",,", "<<<",
    "<+(A)",
];

fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

pub fn node(random: &mut Rng, depth: usize) -> String {
    let constraints: Vec<_> = (0..random.usize(..=depth)).map(|_| constraint(random, depth - 1)).collect();
    format!("({} {})", pick(random, &DESCRIPTIONS), constraints.join(" "))
}

fn constraint(random: &mut Rng, depth: usize) -> String {
    match random.usize(..6) {
        0 => format!("[{} | {}]", constraint(random, depth), constraint(random, 0)),
        _ => format!("{}{} {}", pick(random, &["", "", "!", "?"]), pick(random, &RELATIONS), node(random, depth)),
    }
}

pub fn tree(random: &mut Rng, depth: usize) -> String {
    let child = |random: &mut Rng| match depth > 0 && random.usize(..3) > 0 {
        true => tree(random, depth - 1),
        false => pick(random, &["a", "b", "A", "Ab", "-LRB-", r"b\/cd", "(B )"]).to_owned(),
    };
    let children: Vec<_> = (0..random.usize(1..4)).map(|_| child(random)).collect();
    format!("({} {})", pick(random, &["A", "B", "C", "A-x", "Ab", "B-with-a-very-long-x"]), children.join(" "))
}
