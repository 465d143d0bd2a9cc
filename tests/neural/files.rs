//! Model files and encoders' folders.

use treeform::neural::{Device, Hub, Kind, ModelFile, Shape, Start};

use crate::common::Scratch;
use crate::tagger::{KIND, Tagger, hub, pretrained, small};

#[test]
fn a_wrong_model_is_refused_by_name() {
    let (tagger, weights) = Tagger::start(&small(), &Device::Cpu);
    let model = tagger.save(&weights);
    assert_eq!(ModelFile::parse(&model, "", KIND).unwrap().settings::<Vec<String>>().unwrap()[0], "cat");

    let problem = |bytes: &[u8], kind| ModelFile::parse(bytes, "my.model", kind).err().unwrap().to_string();
    let changed = |index: usize, byte| [&model[..index], &[byte], &model[index + 1..]].concat();
    let damaged = "my.model: the model is damaged or cut short";
    let newer = "my.model: made by a newer treeform; upgrade to use it";
    assert_eq!(problem(b"", KIND), "my.model: not a treeform model");
    assert_eq!(problem(&model[..model.len() - 1], KIND), damaged);
    assert_eq!(problem(&changed(5000, !model[5000]), KIND), damaged);
    assert_eq!(problem(&changed("treeform model ".len(), b'9'), KIND), newer);
    assert_eq!(problem(&model, Kind { version: 1, ..KIND }), newer);
    assert_eq!(problem(&model, Kind { version: 3, ..KIND }), "my.model: made by an older treeform; train it again");
    assert_eq!(
        problem(&model, Kind { name: "parser", ..KIND }),
        "my.model: a tagger model, where a parser model is needed"
    );
}

#[test]
fn a_model_takes_its_own_encoder_from_any_folder_and_no_other() {
    let scratch = Scratch::default();
    let encoder = pretrained(&scratch, 32, 1);
    let (tagger, weights) = Tagger::start(&Start::Pretrained { encoder: encoder.clone(), rank: 2 }, &Device::Cpu);
    let model = tagger.save(&weights);
    let load =
        |folder| Tagger::load(&model, &Hub { folder, ..hub(&scratch) }).map(drop).map_err(|error| error.to_string());
    std::fs::rename(encoder, scratch.path("moved")).unwrap();
    assert!(load(None).unwrap_err().contains("bert1 is neither a folder nor one of roberta-base"));
    assert_eq!(load(Some(scratch.path("moved").into())), Ok(()));
    assert!(load(Some(pretrained(&scratch, 32, 2))).unwrap_err().contains("that the model was trained with"));
    for (file, problem) in
        [("tokenizer.json", "expected"), ("model.safetensors", "damaged"), ("config.json", "not the")]
    {
        let path = scratch.file(&format!("moved/{file}"), "nonsense");
        assert!(load(Some(scratch.path("moved").into())).unwrap_err().starts_with(&format!("{path}: {problem}")));
    }
}

#[test]
fn shapes_are_checked() {
    let expected = Shape { n_layers: 5, width: 192, n_heads: 6, inner_width: 384, piece_width: 80 };
    assert_eq!("5x192".parse(), Ok(expected));
    assert_eq!("5x192x512x64".parse(), Ok(Shape { inner_width: 512, piece_width: 64, ..expected }));
    for text in ["", "5", "0x32", "2x40", "2x32x", "2x32x1x1x1", "999x32", "twoxten"] {
        assert!(text.parse::<Shape>().is_err(), "{text}");
    }
}
