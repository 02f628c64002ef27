//! The flags of `generate`, which are also the settings of a suite.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use super::request::{Api, Price, Reasoning, TokenField};
use super::suite;

const SERVER: &str = "Server";
const REQUESTS: &str = "Requests";
const OBJECTS: &str = "Objects";
const BUILDS: &str = "Assemblies and houses";
const SPENDING: &str = "Spending";

/// A model needs some tens of calls to build and furnish a house in Pascal, and may make one in each turn.
const AGENT_TURNS: usize = 100;

// What one model is asked, and how.
#[derive(clap::Args)]
pub struct Args {
    /// The model's id on the server
    #[arg(long, value_name = "ID")]
    pub model: String,
    /// The folder for the attempts. A second run into it sends only those that are missing
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Attempts at each task
    #[arg(long, value_name = "N", default_value = "3")]
    pub attempts: NonZeroUsize,

    /// An OpenAI-compatible server, with its key in THREEJSBENCH_ENDPOINT_KEY [default: OpenRouter, with OPENROUTER_API_KEY]
    #[arg(long, value_name = "URL", help_heading = SERVER)]
    pub base_url: Option<String>,
    /// The form of request that --base-url takes [default: openai-compatible]
    #[arg(long, requires = "base_url", help_heading = SERVER)]
    pub api: Option<Api>,
    /// Take the key from this environment variable instead
    #[arg(long, value_name = "NAME", help_heading = SERVER)]
    pub key_env: Option<String>,
    /// The one provider that OpenRouter may use, such as google-vertex, deepinfra/turbo or DeepInfra
    #[arg(long, value_name = "SLUG|NAME", value_parser = provider, help_heading = SERVER)]
    pub provider: Option<String>,
    /// The longest wait for a reply [default: no limit]
    #[arg(long, value_name = "SECONDS", value_parser = |text: &str| duration(text, 1.0), help_heading = SERVER)]
    pub timeout: Option<Duration>,
    /// US dollars for a million tokens in and out, for a server that reports no cost
    #[arg(long, value_name = "IN,OUT", value_parser = price, help_heading = SERVER)]
    pub price: Option<Price>,

    /// The most tokens in a reply
    #[arg(long, value_name = "N", default_value = "64000", help_heading = REQUESTS)]
    pub max_tokens: NonZeroUsize,
    /// The field in which a compatible server reads that limit
    #[arg(long, value_name = "FIELD", default_value = "max_completion_tokens", help_heading = REQUESTS)]
    pub max_tokens_field: TokenField,
    /// The reasoning effort. `off` sends no such field, which models that do not reason need
    #[arg(long, value_name = "EFFORT", default_value = "high", help_heading = REQUESTS)]
    pub reasoning: Reasoning,
    /// The sampling temperature [default: the server's]
    #[arg(long, value_name = "T", value_parser = amount, help_heading = REQUESTS)]
    pub temperature: Option<f64>,

    #[command(flatten)]
    pub suite: suite::Source,
    /// The briefs to attempt
    #[arg(long, value_name = "A,B", default_value = "all", help_heading = OBJECTS)]
    pub tasks: String,

    /// The task to build
    #[arg(long, value_name = "NAME|PATH", conflicts_with = "tasks", help_heading = BUILDS)]
    pub task: Option<PathBuf>,
    /// The key of a held-out task, from which its kit is made
    #[arg(long = "ref", value_name = "FILE", conflicts_with_all = ["kit", "suite"], help_heading = BUILDS)]
    pub reference: Option<PathBuf>,
    /// A blind kit, ours or MARB's, for a runner who has no key
    #[arg(long, value_name = "ZIP", conflicts_with = "suite", help_heading = BUILDS)]
    pub kit: Option<PathBuf>,
    /// What a board calls the model [default: its id, with any --reasoning and --temperature]
    #[arg(long, help_heading = BUILDS)]
    pub name: Option<String>,
    /// Send the pictures of the goal [default: if the brief refers to them]
    #[arg(long, help_heading = BUILDS)]
    pub sighted: bool,
    /// Send no pictures, even if the brief refers to them
    #[arg(long, conflicts_with = "sighted", help_heading = BUILDS)]
    pub unsighted: bool,
    /// The most requests in an attempt. With more than one, the model may call tools [default: 1, or 100 with --mcp]
    #[arg(long, value_name = "N", help_heading = BUILDS)]
    turns: Option<NonZeroUsize>,
    /// Let the model build with the tools of this MCP server, WHICH RUNS THE MODEL'S CODE WITH YOUR RIGHTS
    #[arg(long, value_name = "COMMAND", help_heading = BUILDS)]
    pub mcp: Option<String>,
    /// The server's tool that returns a house, which is called when the model is done
    #[arg(long, value_name = "TOOL", default_value = "export_json", help_heading = BUILDS)]
    pub export_tool: String,
    /// The most time in an attempt with --mcp
    #[arg(long = "max-minutes", value_name = "MINUTES", default_value = "60", help_heading = BUILDS,
        value_parser = |text: &str| duration(text, 60.0))]
    pub max_time: Duration,
}

// What holds for all the models of one command.
#[derive(clap::Args, Clone)]
pub struct Spending {
    /// Attempts under way at once [default: 4]
    #[arg(long, value_name = "N", help_heading = SPENDING)]
    pub concurrency: Option<NonZeroUsize>,
    /// Send no more once this much is spent, counting earlier runs into the same folder
    #[arg(long, value_name = "USD", value_parser = amount, help_heading = SPENDING)]
    pub max_cost: Option<f64>,
    /// Say what would be sent, and send, start and write nothing
    #[arg(long, help_heading = SPENDING)]
    pub dry_run: bool,
    /// Send again the requests that got no reply, though some may have been billed
    #[arg(long, help_heading = SPENDING)]
    pub retry_failed: bool,
}

impl Args {
    pub fn turns(&self) -> usize {
        self.turns.map_or(if self.mcp.is_some() { AGENT_TURNS } else { 1 }, NonZeroUsize::get)
    }

    /// The model with the settings that set it apart, as a folder's name.
    pub fn label(&self) -> String {
        let safe = |name: &str| name.replace(|letter: char| !letter.is_alphanumeric() && letter != '.', "-");
        let reasoning = (self.reasoning != Reasoning::High).then(|| format!("_reasoning-{}", self.reasoning.word()));
        let temperature = self.temperature.map(|temperature| format!("_temperature-{temperature}"));
        let label = match &self.name {
            Some(name) => safe(name),
            None => [Some(safe(&self.model)), reasoning, temperature].into_iter().flatten().collect(),
        };
        label.trim_start_matches('.').to_owned()
    }
}

fn provider(name: &str) -> Result<String, &'static str> {
    let is_name = name.starts_with(|letter: char| letter.is_ascii_alphanumeric()) && !name.contains(',');
    is_name.then(|| name.trim_end().to_owned()).ok_or("expected one provider's slug or name")
}

fn amount(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0);
    number.ok_or("expected a number that is not negative")
}

fn duration(text: &str, unit_seconds: f64) -> Result<Duration, &'static str> {
    // Far longer waits would overflow the clock.
    let seconds = (amount(text)? * unit_seconds).min(u32::MAX.into());
    Some(Duration::from_secs_f64(seconds)).filter(|time| !time.is_zero()).ok_or("expected more than 0")
}

fn price(text: &str) -> Result<Price, &'static str> {
    let (input, output) = text.split_once(',').ok_or("expected two prices, such as 0.5,2")?;
    Ok(Price { input: amount(input)?, output: amount(output)? })
}
