#![no_main]

use treeform::penn;
use treeform_fuzz::{placed, read_trees};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let results = read_trees(text);
    // A file is read in chunks, which must not change a good one's trees.
    if let Some(at) = penn::cut(text.as_bytes()).filter(|_| results.iter().all(Result::is_ok) && !text.contains("*x*"))
    {
        assert_eq!([read_trees(&text[..at]), read_trees(&text[at..])].concat(), results);
    }
    for tree in placed(text, results) {
        // The first may be copied from the text, and the second is written node by node.
        assert_eq!(penn::to_string(&tree), penn::to_string(&tree.subtree(tree.root())));
        assert_eq!(penn::parse(&penn::to_string(&tree)), Ok(tree));
    }
});
