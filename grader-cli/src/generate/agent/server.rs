//! An MCP server in a child process, behind calls that block.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use rmcp::model::{CallToolRequestParams, CallToolResult, ClientConfig, Implementation, ProtocolVersion};
use rmcp::service::{ClientLifecycleMode, ClientServiceExt, RunningService, ServiceError};
use rmcp::transport::TokioChildProcess;
use rmcp::{RoleClient, model};
use serde::{Deserialize, Serialize};
use tokio::runtime::Runtime;
use tokio::time::timeout;

/// `uvx` and `bunx` first download the server.
const STARTING_TIME: Duration = Duration::from_secs(300);

/// How to start a server.
pub struct Launch {
    words: Vec<OsString>,
    /// The environment variables that it must not see.
    secrets: Vec<String>,
}

/// What a server says of itself.
#[derive(Serialize, Deserialize)]
pub struct Introduction {
    pub name: String,
    pub version: String,
    pub instructions: String,
    pub tools: Vec<model::Tool>,
}

pub struct Server {
    service: RunningService<RoleClient, ClientConfig>,
    runtime: Runtime,
}

impl Launch {
    /// Splits a command as a shell would. The server starts in another folder, so the files that it names are made absolute.
    pub fn new(command: &str, secrets: &[&str]) -> Result<Self> {
        let words = shlex::split(command).context("--mcp: a quotation mark is not closed")?;
        ensure!(!words.is_empty(), "--mcp is blank");
        let anchored = |word: String| match Path::new(&word).is_file() {
            true => std::path::absolute(word).map(OsString::from),
            false => Ok(word.into()),
        };
        let words = words.into_iter().map(anchored).collect::<Result<_, _>>()?;
        Ok(Self { words, secrets: secrets.iter().map(|name| (*name).to_owned()).collect() })
    }

    /// Starts the server in `folder`, with its standard error going to `log`.
    pub fn start(&self, folder: &Path, log: &Path) -> Result<(Server, Introduction)> {
        // A thread of its own answers the server's pings while the model thinks.
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        let started = runtime.block_on(async { timeout(STARTING_TIME, self.meet(folder, log)).await? });
        let (service, introduction) = started.map_err(|error| {
            let said = std::fs::read_to_string(log).unwrap_or_default();
            let last = said.lines().rfind(|line| !line.trim().is_empty()).map(|line| format!("; it said: {line:.300}"));
            anyhow!("--mcp: {} did not start: {error:#}{}", self.words[0].display(), last.unwrap_or_default())
        })?;
        Ok((Server { service, runtime }, introduction))
    }

    async fn meet(
        &self,
        folder: &Path,
        log: &Path,
    ) -> Result<(RunningService<RoleClient, ClientConfig>, Introduction)> {
        let mut client = ClientConfig::default();
        client.client_info = Implementation::new(env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION"));
        client.protocol_version = ProtocolVersion::LATEST_WITH_INITIALIZE;
        // The SDK's own probe takes a server for an old one after ten seconds, and a CAD kernel may load for longer.
        let handshake = client.clone().serve_with_lifecycle(self.spawn(folder, log)?, ClientLifecycleMode::Initialize);
        let service = match handshake.await {
            Ok(service) => service,
            Err(error) => {
                let discovery = ClientLifecycleMode::Discover { preferred_versions: vec![ProtocolVersion::LATEST] };
                client.serve_with_lifecycle(self.spawn(folder, log)?, discovery).await.map_err(|_| error)?
            }
        };
        let about = service.peer_info().context("it did not introduce itself")?;
        let (name, version) = about.server_info.clone().map(|it| (it.name, it.version)).unwrap_or_default();
        let (instructions, tools) = (about.instructions.clone().unwrap_or_default(), service.list_all_tools().await?);
        ensure!(!tools.is_empty(), "it has no tools");
        Ok((service, Introduction { name, version, instructions, tools }))
    }

    fn spawn(&self, folder: &Path, log: &Path) -> Result<TokioChildProcess> {
        let mut command = tokio::process::Command::new(&self.words[0]);
        // A shell leaves the last two pointing at the user's own folders.
        for variable in self.secrets.iter().map(String::as_str).chain(["PWD", "OLDPWD"]) {
            command.env_remove(variable);
        }
        command.args(&self.words[1..]).current_dir(folder);
        let log = std::fs::File::options().create(true).append(true).open(log)?;
        Ok(TokioChildProcess::builder(command).stderr(log).spawn()?.0)
    }
}

impl Server {
    pub fn call(
        &self,
        tool: &str,
        arguments: model::JsonObject,
        limit: Duration,
    ) -> Result<CallToolResult, ServiceError> {
        let call = self.service.call_tool(CallToolRequestParams::new(tool.to_owned()).with_arguments(arguments));
        self.runtime
            .block_on(async { timeout(limit, call).await.unwrap_or(Err(ServiceError::Timeout { timeout: limit })) })
    }
}

impl Drop for Server {
    /// The SDK closes the server's input, and soon ends it and all that it started.
    fn drop(&mut self) {
        let _ = self.runtime.block_on(self.service.close());
    }
}
