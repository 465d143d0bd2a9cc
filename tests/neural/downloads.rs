//! Downloads, from a server that each test starts on this machine.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{Receiver, channel};

use treeform::neural::Hub;

use crate::common::{Scratch, may_download};
use crate::tagger::hub;

const REPOSITORY: &str = "models--FacebookAI--roberta-base";
const REVISION: &str = "e2da8e2f811d1448a5b465c236feacd80ffbac7b";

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
fn a_failure_that_may_pass_is_tried_five_times_more() {
    let scratch = Scratch::default();
    let problem = |responses: Vec<String>| {
        let (hub, requests) = serve(&scratch, responses);
        (hub.locate(Path::new("roberta-base")).unwrap_err().to_string(), requests.try_iter().count())
    };
    let (message, n_requests) =
        problem([408, 429, 500, 502, 504, 503, 404].map(|status| response(status, 0, "")).into());
    assert!(message.contains("503") && n_requests == 6, "{message}");
    let (message, n_requests) = problem(vec![String::new(), response(401, 0, ""), response(404, 0, "")]);
    assert!(message.contains("HF_TOKEN") && n_requests == 2, "{message}");
    let limited = "HTTP/1.1 429 Wait\r\nRateLimit: \"resolvers\";r=0;t=9000\r\nContent-Length: 0\r\n\r\n";
    assert_eq!(problem(vec![limited.into(), response(404, 0, "")]).1, 1);
}

#[test]
fn the_variables_of_hugging_faces_client_are_followed() {
    let scratch = Scratch::default();
    let (hub, requests) = serve(&scratch, vec![response(404, 0, ""); 3]);
    let text = scratch.file("work/a.txt", "It rained.");
    scratch.file("home/hf/token", "saved\n");
    let parse = |variables: &[(&str, &str)]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_treeform"));
        command.env_clear().current_dir(scratch.path("work")).args(["parse", &text]);
        command.env("HOME", scratch.path("home")).env("HF_ENDPOINT", &hub.endpoint).env("HF_HOME", "~/${NAME}");
        let output = command.env("NAME", "hf").envs(variables.iter().copied()).output().unwrap();
        (String::from_utf8(output.stderr).unwrap(), requests.try_recv().ok())
    };
    if cfg!(windows) {
        return eprintln!("skipped: the home folder cannot be moved");
    }
    let (message, request) = parse(&[("HF_HUB_OFFLINE", "yes")]);
    assert!(message.contains("HF_HUB_OFFLINE is set") && request.is_none(), "{message}");
    assert!(
        parse(&[("HF_TOKEN", "given"), ("HF_HUB_OFFLINE", "0")]).1.unwrap().contains("authorization: bearer given")
    );
    assert!(parse(&[]).1.unwrap().contains("authorization: bearer saved"));
    assert!(!parse(&[("HF_HUB_DISABLE_IMPLICIT_TOKEN", "1")]).1.unwrap().contains("authorization"));
    assert!(Path::new(&scratch.path("home/hf/hub")).is_dir() && !Path::new(&scratch.path("work/~")).exists());
}

#[test]
fn a_damaged_file_is_fetched_again_in_parts_and_named_main() {
    if !may_download() {
        return;
    }
    let folder = Hub::default().locate(Path::new("roberta-base")).unwrap();
    let (scratch, config) = (Scratch::default(), std::fs::read_to_string(folder.join("config.json")).unwrap());
    let path =
        scratch.file(&format!("downloads/{REPOSITORY}/snapshots/{REVISION}/config.json"), config.replace('7', "8"));
    let parts = [response(200, config.len(), &config[..100]), response(206, config.len() - 100, &config[100..])];
    let (hub, requests) = serve(&scratch, [&parts[..], &[response(404, 0, "")]].concat());
    assert!(hub.locate(Path::new("roberta-base")).unwrap_err().to_string().contains("/tokenizer.json into "));
    assert!(requests.iter().nth(1).unwrap().contains("range: bytes=100-"));
    assert_eq!(std::fs::read_to_string(path).unwrap(), config);
    assert_eq!(std::fs::read_to_string(hub.downloads.join(REPOSITORY).join("refs/main")).unwrap(), REVISION);
}
