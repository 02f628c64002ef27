//! A chat server on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::mpsc::{Receiver, channel};

use serde_json::{Value, json};

/// Gives these statuses and replies in turn. Returns its base URL, and each request's head and body as it comes.
pub fn serve(answers: &[(u16, &str)]) -> (String, Receiver<(String, Value)>) {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/v1/", server.local_addr().unwrap());
    let answers: Vec<_> = answers
        .iter()
        .map(|(status, it)| (*status, json!({ "choices": [{ "message": { "content": it } }] }).to_string()))
        .collect();
    let (sender, requests) = channel();
    std::thread::spawn(move || {
        for (status, answer) in answers {
            let mut stream = BufReader::new(server.accept().unwrap().0);
            let head: Vec<String> =
                stream.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
            let head = head.join("\n").to_lowercase();
            let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok()).unwrap_or(0);
            // A test that does not look at the requests has dropped the receiver.
            drop(sender.send((head, serde_json::from_reader(stream.by_ref().take(length)).unwrap_or_default())));
            let head = format!("HTTP/1.1 {status} X\r\nConnection: close\r\nContent-Length: {}", answer.len());
            write!(stream.get_mut(), "{head}\r\n\r\n{answer}").unwrap();
        }
    });
    (url, requests)
}
