//! A chat server on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use rustls::pki_types::pem::PemObject;
use rustls::{ServerConfig, ServerConnection, StreamOwned};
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

    /// What the tools have answered so far.
    pub fn results(&self) -> Vec<String> {
        let messages = self.json()["messages"].as_array().unwrap().clone();
        messages.iter().filter(|it| it["role"] == "tool").map(|it| it["content"].as_str().unwrap().to_owned()).collect()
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

/// A reply that calls tools, each given by its name and arguments.
pub fn calls(tools: &[(&str, Value)]) -> Answer {
    let call = |(name, arguments): &(&str, Value)| json!({ "id": name, "type": "function", "function": { "name": name, "arguments": arguments.to_string() } });
    let message =
        json!({ "content": null, "reasoning_content": "hm", "tool_calls": Value::from_iter(tools.iter().map(call)) });
    reply(message, json!("tool_calls"))
}

/// Reads a request, unless its client is killed first.
fn receive(stream: &mut impl BufRead) -> Option<Request> {
    let (mut head, mut body) = (String::new(), String::new());
    while stream.read_line(&mut head).ok()? > 2 {}
    let head = head.to_lowercase();
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: "))?.parse().ok()?;
    (stream.take(length).read_to_string(&mut body).ok()? as u64 == length).then_some(Request { head, body })
}

trait Stream: Read + Write {}
impl<T: Read + Write> Stream for T {}

impl Mock {
    pub fn start(answer: impl Fn(&Request) -> Answer + Send + 'static) -> Self {
        Self::serve("Location: /moved", None, answer)
    }

    /// One that sends this header with every answer.
    pub fn with_header(header: &'static str, answer: impl Fn(&Request) -> Answer + Send + 'static) -> Self {
        Self::serve(header, None, answer)
    }

    /// One that speaks https, under the certificate in `loopback.pem`.
    pub fn secure(answer: impl Fn(&Request) -> Answer + Send + 'static) -> Self {
        let pem = include_bytes!("loopback.pem");
        #[allow(deprecated, reason = "it is the provider that the program has")]
        let config = ServerConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
        let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
        let (certificate, key) = (PemObject::from_pem_slice(pem).unwrap(), PemObject::from_pem_slice(pem).unwrap());
        Self::serve("Server: mock", Some(config.with_single_cert(vec![certificate], key).unwrap().into()), answer)
    }

    fn serve(
        header: &'static str,
        tls: Option<Arc<ServerConfig>>,
        answer: impl Fn(&Request) -> Answer + Send + 'static,
    ) -> Self {
        let (listener, scheme) =
            (TcpListener::bind("127.0.0.1:0").unwrap(), if tls.is_some() { "https" } else { "http" });
        let mock = Self { url: format!("{scheme}://{}/v1", listener.local_addr().unwrap()), seen: Arc::default() };
        let seen = mock.seen.clone();
        std::thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                let mut stream: BufReader<Box<dyn Stream>> = BufReader::new(match &tls {
                    Some(config) => Box::new(StreamOwned::new(ServerConnection::new(config.clone()).unwrap(), socket)),
                    None => Box::new(socket),
                });
                let Some(request) = receive(&mut stream) else { continue };
                seen.lock().unwrap().push(request.clone());
                if let (status @ 1.., body) = answer(&request) {
                    let headers = format!("Connection: close\r\nX-Request-Id: r1\r\n{header}");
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
