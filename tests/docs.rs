//! The manual's `console` blocks are run, and must print what they show.

#[test]
fn the_manual_is_true() {
    trycmd::TestCases::new().case("README.md").case("docs/*.md");
}
