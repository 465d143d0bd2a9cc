//! Model files, encoders' folders and downloads.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;
use std::sync::mpsc::{Receiver, channel};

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

/// A hub whose server gives these responses in turn, and the heads of the requests that it got.
fn serve(scratch: &Scratch, responses: Vec<String>) -> (Hub, Receiver<String>) {
    let (listener, (sender, requests)) = (TcpListener::bind("127.0.0.1:0").unwrap(), channel());
    let hub = Hub { endpoint: format!("http://{}/", listener.local_addr().unwrap()), ..hub(scratch) };
    std::thread::spawn(move || {
        for (response, stream) in responses.into_iter().zip(listener.incoming().flatten()) {
            let head = BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
            let _ = sender.send(head.collect::<String>().to_lowercase());
            (&stream).write_all(response.as_bytes()).unwrap();
        }
    });
    (hub, requests)
}

fn response(status: u16, length: usize, body: &str) -> String {
    format!("HTTP/1.1 {status} Status\r\nContent-Length: {length}\r\n\r\n{body}")
}

#[test]
fn a_failed_download_leaves_no_file_and_says_what_to_do() {
    let cases = [
        (vec![response(404, 0, "")], "404"),
        (vec![response(200, 500, "cut"), response(200, 500, "cut")], "cannot download"),
        (vec![response(200, 2, "{}")], "pinned checksum"),
        (vec![response(200, 0, "")], "pinned checksum"),
    ];
    let scratch = Scratch::default();
    for (responses, problem) in cases {
        let (hub, requests) = serve(&scratch, responses);
        let message = hub.locate(Path::new("roberta-base")).unwrap_err().to_string();
        assert!(message.contains(problem) && message.contains("--encoder"), "{message}");
        assert!(requests.recv().unwrap().starts_with("get /facebookai/roberta-base/resolve/e2da8e2f"));
        assert!(
            walkdir::WalkDir::new(&hub.downloads).into_iter().flatten().all(|entry| entry.file_name() != "config.json")
        );
    }
}

#[test]
fn a_folder_that_cannot_take_a_download_is_named() {
    let scratch = Scratch::default();
    let downloads = scratch.file("a-file", "");
    let hub = Hub { downloads: downloads.clone().into(), ..serve(&scratch, Vec::new()).0 };
    let message = hub.locate(Path::new("roberta-base")).unwrap_err().to_string();
    assert!(message.contains(&format!("into {downloads}: ")) && message.contains("HF_HUB_CACHE"), "{message}");
}

#[test]
fn a_download_that_was_cut_off_goes_on() {
    let folder = Hub::default().locate(Path::new("roberta-base")).unwrap();
    let (scratch, config) = (Scratch::default(), std::fs::read_to_string(folder.join("config.json")).unwrap());
    let parts = [response(200, config.len(), &config[..100]), response(206, config.len() - 100, &config[100..])];
    let (hub, requests) = serve(&scratch, [&parts[..], &[response(503, 0, "")]].concat());
    assert!(hub.locate(Path::new("roberta-base")).unwrap_err().to_string().contains("/tokenizer.json into "));
    assert!(requests.iter().nth(1).unwrap().contains("range: bytes=100-"));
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
