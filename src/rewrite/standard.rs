//! The scripts that are built in.

macro_rules! scripts {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../grammars/transforms/", $name, ".tf")))),*] };
}

/// The standard transforms: each name with its script.
pub const STANDARD: [(&str, &str); 7] = scripts![
    "strip-traces",
    "strip-function-tags",
    "remove-punctuation",
    "binarise",
    "unbinarise",
    "collapse-unary",
    "expand-unary"
];

/// The script of a standard transform. American spellings serve too.
pub fn standard(name: &str) -> Result<&'static str, String> {
    let spelling = name.replace("ize", "ise");
    STANDARD
        .iter()
        .find(|(known, _)| *known == spelling)
        .map(|&(_, script)| script)
        .ok_or_else(|| format!("the standard transforms are {}", STANDARD.map(|(name, _)| name).join(", ")))
}
