use proptest::prelude::*;
use treeform::rewrite::{Script, ScriptError};

use crate::common::seeded;

#[test]
fn each_mistake_is_reported_with_its_place() {
    let productions = "pass p top-down from {S}\nrule r\n  ";
    for (script, place, message) in [
        ("NP=n\n\ndelete m", "3:8", "no node is named `m`"),
        ("NP=n\n\nfrobnicate n", "3:1", "is not an edit"),
        ("NP=n\ndelete n", "1:1", "a blank line"),
        ("NP=n\n\nrelabel n /a/$1/", "3:14", "no such group"),
        ("NP=n\n\nrelabel n /a/\\%{v}/", "3:17", "no variable is named `v`"),
        ("NP=n\n\nadjoin (A b) n", "3:8", "needs a foot"),
        ("NP=n\n\nadjoin (A @ @) n", "3:13", "already has a foot"),
        ("NP=n\n\nmove n > n", "3:8", "a position"),
        ("define Bad /(/\nrule r\n  match NP=n < Bad\n  delete n", "3:16", "regular expression"),
        ("rule r\n  match NP=n\n  if exists m delete n", "3:13", "no node is named `m`"),
        ("pass p sideways", "1:8", "top-down"),
        ("rule r\n  NP {N} -> {N}", "2:3", "productions belong"),
        ("rule r\n  example (A a)\n  match A=a\n  delete a", "2:11", "TREE => TREE"),
        (&format!("{productions}NP {{N}} -> {{$X}}"), "3:14", "$X"),
        (&format!("{productions}NP {{N}} -> [A] [B] {{N}}"), "3:13", "expected a category"),
        (&format!("{productions}NP {{N}} -> [A] {{N}} [B] {{N}} [C] {{N}}"), "3:29", "one or two parts"),
    ] {
        let Err(ScriptError::Mistakes(mistakes)) = Script::parse(script) else { panic!("accepted: {script}") };
        assert_eq!(mistakes[0].location().to_string(), format!("<script>:{place}"), "{script}");
        assert!(mistakes[0].message.contains(message), "{}", mistakes[0]);
    }
}

#[test]
fn definitions_and_includes_cannot_run_away() {
    let doubling: String = (0..40).map(|n| format!("define D{} D{n} D{n}\n", n + 1)).collect();
    assert!(Script::parse(&doubling).err().unwrap().to_string().contains("megabyte"));
    for (text, message) in [("include \"a.tf\"", "includes itself"), ("include \"x/../a.tf\"", "at most 200 files")] {
        let error = Script::load("a.tf", |_| Ok::<_, String>(text.to_owned())).err().unwrap();
        assert!(error.to_string().contains(message), "{error}");
    }
}

const PIECES: [&str; 40] = [
    "\n",
    "\n\n",
    "\n  ",
    " ",
    " ",
    " ",
    "rule r\n  ",
    "match ",
    "A=a",
    "A=a\n\n",
    "example ",
    "=>",
    "define D ",
    "D",
    "pass p top-down from {S}\nrule r\n  ",
    "A {S} -> ",
    "{",
    "}",
    "{N}",
    "[",
    "]",
    "(",
    ")",
    "...",
    "*",
    "as ",
    "/",
    "\\",
    "%",
    "é",
    "@",
    "=",
    "$1",
    "|",
    "relabel a ",
    "insert ",
    ">1 a",
    "adjoin ",
    "if exists a ",
    "a",
];

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_script_loads_or_shows_its_mistakes(pieces in prop::collection::vec(prop::sample::select(&PIECES[..]), 0..12)) {
        if let Err(error) = Script::parse(&pieces.concat()) {
            prop_assert!(error.to_string().contains("--> <script>:"));
        }
    }
}
