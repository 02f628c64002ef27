//! A chat server on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

#[derive(Clone)]
pub struct Request {
    /// The request line and the headers, in lower case.
    pub head: String,
    pub body: String,
}

/// A status and a body. Status 0 hangs up instead.
pub type Answer = (u16, String);

pub struct Mock {
    pub url: String,
    seen: Arc<Mutex<Vec<Request>>>,
}

impl Request {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }

    pub fn brief(&self) -> String {
        self.json()["messages"][1]["content"][0]["text"].as_str().unwrap().to_owned()
    }
}

pub fn reply(message: Value, finish: Value) -> Answer {
    let usage = json!({ "total_tokens": 30, "cost": 0.25, "completion_tokens_details": { "reasoning_tokens": 7 } });
    let choice = json!({ "message": message, "finish_reason": finish });
    (200, json!({ "id": "c1", "model": "m", "choices": [choice], "usage": usage }).to_string())
}

pub fn says(text: &str) -> Answer {
    reply(json!({ "content": text }), json!("stop"))
}

impl Mock {
    pub fn start(answer: impl Fn(&Request) -> Answer + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mock = Self { url: format!("http://{}/v1", listener.local_addr().unwrap()), seen: Arc::default() };
        let seen = mock.seen.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming() {
                let (mut stream, mut head) = (BufReader::new(stream.unwrap()), String::new());
                while stream.read_line(&mut head).unwrap() > 2 {}
                let (head, mut body) = (head.to_lowercase(), String::new());
                let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")).unwrap();
                (&mut stream).take(length.parse().unwrap()).read_to_string(&mut body).unwrap();
                let request = Request { head, body };
                seen.lock().unwrap().push(request.clone());
                if let (status @ 1.., body) = answer(&request) {
                    let headers = "Connection: close\r\nX-Request-Id: r1\r\nLocation: /moved";
                    let text =
                        format!("HTTP/1.1 {status} X\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}", body.len());
                    // The client hangs up on a body that is too long.
                    let _ = stream.get_mut().write_all(text.as_bytes());
                }
            }
        });
        mock
    }

    pub fn seen(&self) -> Vec<Request> {
        self.seen.lock().unwrap().clone()
    }

    pub fn generate(&self, flags: &str) -> String {
        format!("generate --base-url {} --model m {flags}", self.url)
    }
}
