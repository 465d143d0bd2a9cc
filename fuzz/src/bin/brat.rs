#![no_main]

use treeform::brat::{Annotation, Config, Document};
use treeform::condition::{self, Types};
use treeform::text::japanese::Layout;
use treeform_fuzz::{parts, placed};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let [text, standoff, config] = parts(input);
    let (mut document, mut errors) = Document::parse("fuzz", text, standoff);
    assert_eq!(document.to_standoff(), standoff.trim_start_matches('\u{feff}'));
    for annotation in document.annotations().filter(|annotation| !format!("{annotation:?}").contains("\\r")) {
        assert_eq!(Annotation::parse(&annotation.to_string()).as_ref(), Ok(annotation));
    }
    let (conditions, faults) = condition::Document::read(document.clone(), &Types::default());
    conditions.records();
    errors.extend([faults, document.dangling(), condition::check(&conditions, Layout::built_in())].concat());
    placed::<()>(standoff, errors.iter().cloned().map(Err));

    // Removing a line would let in a later one with the same id.
    if errors.is_empty() {
        document.remove("T1");
    }
    document.add_span("Event", 1..9);
    assert!(Document::parse("copy", text, &document.to_standoff()).0.annotations().eq(document.annotations()));

    for mut config in placed(config, [Config::parse(Config::FILE_NAME, config)]) {
        Types::default().declare_in(&mut config);
        let names = |config: &Config| Vec::from_iter(config.declarations().map(|one| one.name.clone()));
        assert_eq!(names(&Config::parse("copy", &config.to_string()).unwrap()), names(&config));
    }
});
