//! `treeform serve`, spoken to as its page speaks to it. The page itself is tested in `web/tests`.

#![cfg(feature = "workbench")]

mod adjudication;
#[path = "../common/mod.rs"]
mod common;
mod guard;
mod saving;
mod views;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use common::Scratch;
use serde_json::{Value, json};

const BEES: &str = include_str!("../../corpora/discourse/bees.tsv");
const FERRY: &str = include_str!("../../corpora/discourse/ferry.rs4");

/// A server of the test's own, on the subfolder `served` of a scratch folder.
struct Served {
    process: Child,
    host: String,
    /// The method and the path of a request, with the key.
    api: String,
}

impl Served {
    fn start(scratch: &Scratch, flags: &[&str]) -> Self {
        std::fs::create_dir_all(scratch.path("served")).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_treeform"));
        command.args(["serve", &scratch.path("served"), "--port", "0"]).args(flags);
        command.env("XDG_DATA_HOME", scratch.path("home"));
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut address = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut address).unwrap();
        let (host, query) = address.trim().trim_start_matches("http://").split_once('/').unwrap();
        Self { process, host: host.to_owned(), api: format!("POST /api{query}") }
    }

    fn send(&self, start: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let length = body.len();
        let request =
            format!("{start} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Length: {length}\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    fn fetch(&self, start: &str, headers: &str, body: &str) -> (u16, String) {
        let mut response = String::new();
        self.send(start, headers, body).read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn own_headers(&self) -> String {
        format!("Host: {0}\r\nOrigin: http://{0}\r\nContent-Type: application/json\r\n", self.host)
    }

    fn try_ask(&self, request: &Value) -> (u16, String) {
        self.fetch(&self.api, &self.own_headers(), &request.to_string())
    }

    #[track_caller]
    fn ask(&self, request: &Value) -> Value {
        let (status, body) = self.try_ask(request);
        assert_eq!(status, 200, "{body}");
        serde_json::from_str(&body).unwrap()
    }

    /// A request to act on the current version of what `target` opens.
    #[track_caller]
    fn acting(&self, target: &Value, action: Value) -> Value {
        let mut request = target.clone();
        (request["version"], request["action"]) = (self.ask(target)["version"].take(), action);
        request
    }

    #[track_caller]
    fn act(&self, target: &Value, action: Value) -> Value {
        self.ask(&self.acting(target, action))
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

fn discourse(path: &str) -> Value {
    json!({"command": "discourse", "path": path})
}

fn attach(unit: usize, head: usize, relation: &str) -> Value {
    json!({"kind": "attach", "unit": unit, "head": head, "relation": relation})
}

fn read(path: &str) -> String {
    std::fs::read_to_string(path).unwrap()
}

/// One field of each object in a list.
fn each<'a>(list: &'a Value, field: &str) -> Vec<&'a Value> {
    list.as_array().unwrap().iter().map(|item| &item[field]).collect()
}
