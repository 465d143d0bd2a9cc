use rayon::ThreadPoolBuilder;
use treeform::neural::{Device, Encoder, Hub, ModelFile, Pass, Start};

use crate::common::Scratch;
use crate::tagger::{Example, KIND, Tagger, error, hub, pretrained, small, values};

fn vectors(encoder: &Encoder, words: &[&str]) -> Vec<Vec<f32>> {
    encoder.encode([&encoder.pieces(words).unwrap()], &Pass::inference()).unwrap().vectors.to_vec2().unwrap()
}

#[test]
fn a_result_depends_on_neither_the_batch_nor_the_threads() {
    let scratch = Scratch::default();
    for start in [small(), Start::Pretrained { encoder: pretrained(&scratch, 32, 1), rank: 2 }] {
        let (tagger, weights) = Tagger::start(&start, &Device::Cpu);
        let tagger = Tagger::load(&tagger.save(&weights), &hub(&scratch)).unwrap();
        let examples = tagger.examples(90, 1);
        let scores = |batch: &[Example]| {
            let scores = tagger.scores(&batch.iter().collect::<Vec<_>>(), &Pass::inference()).unwrap();
            scores.map(|scores| values(&scores).into_iter().filter(|&score| score > -1e8).collect::<Vec<_>>())
        };
        let alone: Vec<_> = examples.chunks(1).map(scores).collect();
        let alone = [0, 1].map(|head| alone.iter().flat_map(|scores| scores[head].clone()).collect::<Vec<_>>());
        assert!(scores(&examples) == alone);
        assert!(ThreadPoolBuilder::new().num_threads(3).build().unwrap().install(|| scores(&examples)) == alone);
    }
}

#[test]
fn every_word_gets_a_vector() {
    let scratch = Scratch::default();
    let start = Start::Pretrained { encoder: pretrained(&scratch, 32, 1), rank: 2 };
    let (encoder, long) = (Tagger::start(&start, &Device::Cpu).0.encoder, "a".repeat(100_000));
    for words in [vec![], vec!["", " ", "\u{200b}", "[SEP]", "雨", &long], [&long, "sees", "a"].repeat(70)] {
        let vectors = vectors(&encoder, &words);
        assert_eq!(vectors.len(), words.len());
        assert!(vectors.iter().all(|vector| vector.iter().all(|x| x.is_finite()) && vector.iter().any(|&x| x != 0.0)));
    }
    assert_eq!(encoder.encode([], &Pass::inference()).unwrap().vectors.dims(), [0, 32]);
    assert_eq!(encoder.pieces(&["sees"; 10]).unwrap().with_root().n_words(), 11);
}

#[test]
fn in_a_long_text_each_word_sees_its_neighbours() {
    let scratch = Scratch::default();
    let start = Start::Pretrained { encoder: pretrained(&scratch, 32, 1), rank: 2 };
    let (encoder, words) = (Tagger::start(&start, &Device::Cpu).0.encoder, ["cat"; 150]);
    let before = vectors(&encoder, &words);
    for changed in (0..words.len()).step_by(3) {
        let mut words = words;
        words[changed] = "dog";
        let errors: Vec<_> = vectors(&encoder, &words).iter().zip(&before).map(|(a, b)| error(a, b)).collect();
        assert!(errors[changed.saturating_sub(8)..words.len().min(changed + 9)].iter().all(|&error| error > 0.0));
        assert!(errors.iter().all(|&error| error <= errors[changed]));
    }
}

#[test]
fn packing_changes_little_and_the_cache_nothing() {
    let scratch = Scratch::default();
    let start = Start::Pretrained { encoder: pretrained(&scratch, 80, 1), rank: 2 };
    let (tagger, weights) = Tagger::start(&start, &Device::Cpu);
    let (model, words) = (tagger.save(&weights), ["the", "dog", "sees", "a", "cat"]);
    let (unpacked, _) =
        ModelFile::parse(&model, "", KIND).unwrap().open_unpacked(&hub(&scratch), &Device::Cpu).unwrap();
    let packed = || vectors(&Tagger::load(&model, &hub(&scratch)).unwrap().encoder, &words).concat();
    let (exact, first) = (vectors(&tagger.encoder, &words).concat(), packed());
    assert!(error(&vectors(&unpacked, &words).concat(), &exact) < 1e-5 && error(&first, &exact) < 0.01);
    assert_eq!(packed(), first);

    let cached = std::fs::read_dir(scratch.path("cache")).unwrap().next().unwrap().unwrap().path();
    let sound = std::fs::read(&cached).unwrap();
    std::fs::write(&cached, [&[!sound[0]; 500], &sound[500..]].concat()).unwrap();
    assert_eq!(packed(), first);
    assert!(std::fs::read(&cached).unwrap() == sound);
    std::fs::write(cached, "cut short").unwrap();
    assert_eq!(packed(), first);
    std::fs::remove_dir_all(scratch.path("cache")).unwrap();
    scratch.file("cache", "in the way");
    assert_eq!(packed(), first);
}

/// The expected numbers are those of Hugging Face's `transformers` 5.27. The encoder is downloaded if need be.
#[test]
fn roberta_gives_its_published_vectors_packed_or_not() {
    if !crate::common::may_download() {
        return;
    }
    let (tagger, weights) = Tagger::start(&Start::Pretrained { encoder: "roberta-base".into(), rank: 1 }, &Device::Cpu);
    let (model, scratch) = (tagger.save(&weights), Scratch::default());
    let hub = Hub { cache: scratch.path("cache").into(), ..Hub::default() };
    let words: Vec<_> = "The person who officials say stole millions fled .".split(' ').collect();
    let (unpacked, _) = ModelFile::parse(&model, "", KIND).unwrap().open_unpacked(&hub, &Device::Cpu).unwrap();
    let exact = vectors(&unpacked, &words);
    let expected = [0.1265, -0.1624, -0.0083, 0.0603, 0.1947, -0.1075, -0.0429, -0.1273];
    assert!(error(&[&exact[1][..4], &exact[5][..4]].concat(), &expected) < 0.003);
    assert!(error(&vectors(&Tagger::load(&model, &hub).unwrap().encoder, &words).concat(), &exact.concat()) < 0.03);
}

#[test]
fn every_instruction_set_gives_the_same_numbers() {
    let scratch = Scratch::default();
    let (tagger, weights) =
        Tagger::start(&Start::Pretrained { encoder: pretrained(&scratch, 80, 1), rank: 2 }, &Device::Cpu);
    let tagger = Tagger::load(&tagger.save(&weights), &hub(&scratch)).unwrap();
    let scores = tagger.scores(&tagger.examples(3, 1).iter().collect::<Vec<_>>(), &Pass::inference()).unwrap();
    let line = format!("{:?}", scores.map(|scores| values(&scores)));
    // The set is chosen once in a process, so this test runs itself.
    if std::env::var_os("TREEFORM_SIMD").is_some() {
        return println!("{line}");
    }
    for set in ["avx2", "portable"] {
        let mut command = std::process::Command::new(std::env::current_exe().unwrap());
        let output = command.args(["every_instruction_set", "--nocapture"]).env("TREEFORM_SIMD", set).output().unwrap();
        assert!(String::from_utf8(output.stdout).unwrap().contains(&line), "{set}");
    }
}

#[test]
fn ligatures_and_capitals_are_read_as_plain_words() {
    let sentences = ["The officials met DNA café owners in Rome .", "We saw DNA , RNA , ATP there ."];
    let words = sentences.map(|sentence| sentence.split(' ').collect::<Vec<_>>());
    let (start, all) = (crate::tagger::small(), words.concat().repeat(2));
    let (encoder, _) = treeform::neural::Encoder::start(&start, all, &Hub::default(), 1, &Device::Cpu).unwrap();
    let pieces = |text: &str| format!("{:?}", encoder.pieces(&text.split(' ').collect::<Vec<_>>()).unwrap());
    assert_eq!(pieces("The oﬃcials met DNA cafe\u{301} owners in Ｒｏｍｅ ."), pieces(sentences[0]));
    assert_eq!(pieces(&sentences[0].to_uppercase()), pieces(sentences[0]));
    assert_ne!(pieces("The OFFICIALS met DNA café owners in Rome ."), pieces(sentences[0]));
}
