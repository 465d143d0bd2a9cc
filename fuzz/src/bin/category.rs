#![no_main]

use treeform::category::{Bindings, Category, Marked, Template, Variables};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let [category, pattern, builder] = treeform_fuzz::parts(text);
    let marked = Marked::new(category);
    assert_eq!(marked.bare().len() + marked.marks().concat().len(), category.len());
    let category = match category.parse::<Category>() {
        Ok(category) => category,
        Err(error) => return assert!(category.is_char_boundary(error.offset), "{error}"),
    };
    assert_eq!(
        Template::builder(category.as_str(), &Variables::default()).unwrap().build(&Bindings::default()),
        category
    );
    let (mut variables, mut bindings) = (Variables::default(), Bindings::default());
    if Template::pattern(pattern, &mut variables).is_ok_and(|pattern| pattern.matches(category, &mut bindings))
        && let Ok(builder) = Template::builder(builder, &variables)
    {
        builder.build(&bindings);
    }
});
