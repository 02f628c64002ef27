//! `plumbline mcp`: the Model Context Protocol on standard input and output, one JSON-RPC message to a line.

mod access;
mod server;

use std::io::{BufRead, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use serde_json::{Value, json};

use self::server::Server;
use crate::grading::Options;

/// The revisions of the protocol, newest first. They agree on all that this server uses.
const REVISIONS: [&str; 4] = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
const UNKNOWN_METHOD: i32 = -32601;
const INVALID_PARAMS: i32 = -32602;

#[derive(clap::Args)]
pub struct Args {
    /// The folders that the tools may read under [default: the current one]
    #[arg(value_name = "DIR")]
    folders: Vec<PathBuf>,
    #[command(flatten)]
    options: Options,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let mut server = Server::new(&args.folders, &args.options)?;
    for line in std::io::stdin().lock().split(b'\n') {
        let line = line?;
        let reply = match serde_json::from_slice(&line) {
            _ if line.trim_ascii().is_empty() => None,
            Ok(Value::Array(batch)) => {
                let replies: Vec<Value> = batch.iter().filter_map(|message| answer(&mut server, message)).collect();
                (!replies.is_empty()).then_some(Value::Array(replies))
            }
            Ok(message) => answer(&mut server, &message),
            Err(error) => Some(refusal(&Value::Null, PARSE_ERROR, &error.to_string())),
        };
        // A client that has gone has no use for an error.
        if reply.is_some_and(|reply| writeln!(std::io::stdout(), "{reply}").is_err()) {
            break;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// The reply to a request. Notifications and responses get none.
fn answer(server: &mut Server, message: &Value) -> Option<Value> {
    let Some(method) = message["method"].as_str() else {
        let is_response = message.get("result").or(message.get("error")).is_some();
        return (!is_response).then(|| refusal(&message["id"], INVALID_REQUEST, "a request needs a method"));
    };
    let (id, params) = (message.get("id")?, &message["params"]);
    let result = match method {
        "initialize" => json!({
            "protocolVersion": REVISIONS.into_iter().find(|it| params["protocolVersion"] == *it).unwrap_or(REVISIONS[0]),
            "capabilities": { "tools": {} },
            "serverInfo": { "name": "plumbline", "version": env!("CARGO_PKG_VERSION") },
            "instructions": server.instructions(),
        }),
        "ping" => json!({}),
        "tools/list" => json!({ "tools": server.tools() }),
        "tools/call" => match server.call(params["name"].as_str().unwrap_or_default(), &params["arguments"]) {
            None => return Some(refusal(id, INVALID_PARAMS, &format!("there is no tool called {}", params["name"]))),
            Some(Ok(content)) => json!({ "content": content, "isError": false }),
            Some(Err(error)) => json!({ "content": [server::text(format!("{error:#}"))], "isError": true }),
        },
        _ => return Some(refusal(id, UNKNOWN_METHOD, &format!("there is no method called {method:?}"))),
    };
    Some(json!({ "jsonrpc": "2.0", "id": id, "result": result }))
}

fn refusal(id: &Value, code: i32, message: &str) -> Value {
    json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code, "message": message } })
}
