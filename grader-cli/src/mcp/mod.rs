//! `plumbline mcp`: the Model Context Protocol on standard input and output, through the official SDK.

mod access;
mod server;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use tokio::sync::Semaphore;

use self::server::Server;
use crate::grading::Options;

/// Each grade has its own memory, and all cores. With two, a long one that was cancelled does not hold up the next.
const CALLS_AT_ONCE: usize = 2;

#[derive(clap::Args)]
pub struct Args {
    /// The folders that the tools may read under [default: the current one]
    #[arg(value_name = "DIR")]
    folders: Vec<PathBuf>,
    #[command(flatten)]
    options: Options,
}

struct Handler {
    server: Arc<Server>,
    places: Arc<Semaphore>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let server = Arc::new(Server::new(&args.folders, &args.options)?);
    let handler = Handler { server, places: Arc::new(Semaphore::new(CALLS_AT_ONCE)) };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let served = runtime.block_on(async {
        match handler.serve(rmcp::transport::stdio()).await {
            Ok(service) => Ok(service.waiting().await.map(drop)?),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(anyhow::Error::from(error)),
        }
    });
    // Nobody is left to take the results of grades that are still running.
    runtime.shutdown_background();
    served.map(|()| ExitCode::SUCCESS)
}

impl ServerHandler for Handler {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new(env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION")))
            .with_instructions(self.server.instructions())
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.server.tools().into()))
    }

    /// The work is done on another thread, so that this one still hears pings and cancellations.
    async fn call_tool(
        &self,
        CallToolRequestParams { name, arguments, .. }: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let unknown = ErrorData::invalid_params(format!("there is no tool called {name:?}"), None);
        let (server, places) = (self.server.clone(), self.places.clone());
        let work = async {
            let place = places.acquire_owned().await;
            let call = move || (server.call(&name, arguments.unwrap_or_default().into()), place).0;
            tokio::task::spawn_blocking(call).await
        };
        match context.ct.run_until_cancelled(work).await {
            Some(Ok(Some(Ok(content)))) => Ok(CallToolResult::success(content).into()),
            Some(Ok(Some(Err(error)))) => {
                Ok(CallToolResult::error(vec![ContentBlock::text(crate::tools::capped(format!("{error:#}")))]).into())
            }
            Some(Ok(None)) => Err(unknown),
            Some(Err(error)) => Err(ErrorData::internal_error(error.to_string(), None)),
            None => Err(ErrorData::internal_error("it was cancelled", None)),
        }
    }
}
