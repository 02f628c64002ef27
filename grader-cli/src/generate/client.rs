//! Gets the reply to one request: from its folder if it is there, else from the server, at the pace that it asks for.

use std::path::Path;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Result, bail, ensure};
use plumbline_core::sha256;

use super::args::{Args, Spending};
use super::completion::{CONTEXT_EXCEEDED, Call, Completion, judge};
use super::gate::{Gate, Ticket};
use super::record::{self, RequestFolder};
use super::request::{Api, Reasoning, Request, Route};
use crate::chat::{self, Endpoint, Exchange, RETRY_PAUSES, Sequel};
use crate::output;

/// A server refuses at once and replies in minutes. The first request has this long to be refused before others follow.
const HEAD_START: Duration = Duration::from_secs(3);
/// How often a request that is held back looks again.
const POLL: Duration = Duration::from_millis(10);

pub struct Client {
    endpoint: Endpoint,
    retry_failed: bool,
    state: Mutex<State>,
}

/// What requests learn of the server for one another.
struct State {
    route: Route,
    first_sent: Option<Instant>,
    is_accepted: bool,
    /// When its last `Retry-After` runs out.
    not_before: Instant,
}

/// What became of a request.
pub enum Record {
    /// It was sent just now.
    Fresh(Completion),
    /// An earlier run paid for it.
    Stored(Completion),
    /// An earlier run began it, so it may have been billed.
    Unfinished,
    /// The run stopped first.
    Unsent,
}

impl Client {
    pub fn new(args: &Args, spending: &Spending) -> Result<Self> {
        ensure!(!args.model.trim().is_empty(), "--model is blank");
        let base_url = args.base_url.as_deref();
        let api = args.api.unwrap_or(if base_url.is_some() { Api::OpenaiCompatible } else { Api::Openrouter });
        ensure!(args.provider.is_none() || api == Api::Openrouter, "--provider is for OpenRouter, not for --base-url");
        let mut endpoint = match &args.key_env {
            None if !spending.dry_run => Endpoint::new(base_url)?,
            named => Endpoint::with_key_in(named.as_deref().unwrap_or(chat::key_variable(base_url)), base_url)?,
        };
        ensure!(
            args.key_env.is_none() || endpoint.has_key() || spending.dry_run,
            "--key-env names no variable that is set"
        );
        endpoint.timeout = args.timeout;
        let route = Route {
            model: args.model.clone(),
            api,
            base_url: base_url.map(|_| endpoint.base_url.clone()),
            provider: args.provider.clone(),
            max_tokens: args.max_tokens.get(),
            token_field: args.max_tokens_field,
            reasoning: args.reasoning,
            temperature: args.temperature,
            refuses_seed: false,
            price: args.price,
        };
        let state = Mutex::new(State { route, first_sent: None, is_accepted: false, not_before: Instant::now() });
        Ok(Self { endpoint, retry_failed: spending.retry_failed, state })
    }

    pub fn route(&self) -> Route {
        self.state().route.clone()
    }

    pub fn endpoint(&self) -> &Endpoint {
        &self.endpoint
    }

    pub fn retries_failed(&self) -> bool {
        self.retry_failed
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no worker panics")
    }

    /// Sends a request unless it may have been billed before.
    ///
    /// # Errors
    /// When the server refuses it, and so would refuse the rest. Then no trace of it is left.
    pub fn ask(&self, path: &Path, request: Request, gate: &Gate) -> Result<Record> {
        let folder = RequestFolder(path);
        if !folder.may_be_billed() {
            return self.send(&folder, request, gate);
        }
        folder.ensure_asks(request.messages)?;
        let finished = folder.completion()?;
        let counted = finished.as_ref().and_then(Completion::cost).unwrap_or(0.0);
        if let Some(completion) = finished.filter(|it| !self.retry_failed || !it.is_failure()) {
            return Ok(Record::Stored(completion));
        }
        // An earlier release may have turned down a reply that this one takes.
        let recovered = folder.recover(&self.route(), request).filter(|it| !self.retry_failed || !it.is_failure());
        if let Some(completion) = recovered {
            folder.finish(&completion)?;
            gate.account().before += completion.cost().map_or(0.0, |cost| cost - counted);
            return Ok(Record::Stored(completion));
        } else if !self.retry_failed {
            return Ok(Record::Unfinished);
        }
        record::set_aside(path)?;
        self.send(&folder, request, gate)
    }

    fn send(&self, folder: &RequestFolder, request: Request, gate: &Gate) -> Result<Record> {
        folder.discard()?;
        let (mut calls, mut resume_at) = (Vec::new(), Instant::now());
        loop {
            let Some(ticket) = self.wait_for_ticket(resume_at, gate) else {
                return folder.discard().map(|()| Record::Unsent);
            };
            let route = self.route();
            let (body, attempt) = (route.body(request), calls.len() + 1);
            folder.begin(&body)?;
            let (exchange, call) = self.post(&serde_json::to_string(&body)?, attempt);
            let sequel = Sequel::of(&exchange);
            let is_too_long = matches!(&sequel, Sequel::Refused(words) if request.goes_on() && is_overflow(words));
            if let (Sequel::Refused(words), false) = (&sequel, is_too_long) {
                let fields = exchange.as_ref().map_or("", |response| &response.body);
                let may_go_on = self.state().route.adapt(&body, fields);
                if !may_go_on {
                    gate.close();
                }
                folder.mark_waiting().and_then(|()| folder.discard())?;
                ensure!(
                    may_go_on,
                    "{} refused {}: {words}{}",
                    self.endpoint.base_url,
                    route.model,
                    hint(words, &route)
                );
                self.state().first_sent = None;
                calls.clear();
                continue;
            }

            let pause = self.heed(&sequel, attempt);
            if pause.is_some() {
                folder.mark_waiting()?;
            }
            if let Ok(response) = &exchange {
                folder.save_response(attempt, &response.body)?;
            }
            calls.push(call);
            if let Some(pause) = pause {
                resume_at = Instant::now() + pause;
                continue;
            }
            let completion = complete(&exchange, is_too_long, calls, &route, request);
            folder.finish(&completion)?;
            return charge(&ticket, &completion, gate).map(|()| Record::Fresh(completion));
        }
    }

    /// `None` once the gate is closed.
    fn wait_for_ticket<'a>(&self, earliest: Instant, gate: &'a Gate) -> Option<Ticket<'a>> {
        while !gate.is_closed() {
            let (mut state, now) = (self.state(), Instant::now());
            let is_first_pending = !state.is_accepted && state.first_sent.is_some_and(|sent| now < sent + HEAD_START);
            if now >= earliest.max(state.not_before)
                && !is_first_pending
                && let Some(ticket) = gate.admit()
            {
                state.first_sent.get_or_insert(now);
                return Some(ticket);
            }
            drop(state);
            std::thread::sleep(POLL);
        }
        None
    }

    fn post(&self, body: &str, attempt: usize) -> (Exchange, Call) {
        let (start, clock) = (record::timestamp(SystemTime::now()), Instant::now());
        let exchange = self.endpoint.send(body);
        let response = exchange.as_ref().ok();
        let call = Call {
            attempt,
            start,
            duration_ms: clock.elapsed().as_millis() as u64,
            request_sha256: sha256(body.as_bytes()),
            status: response.map(|response| response.status),
            request_id: response.and_then(|response| response.request_id.clone()),
            transport_error: exchange.as_ref().err().map(|failure| format!("{:.200}", failure.message)),
            response_sha256: response.map(|response| sha256(response.body.as_bytes())),
        };
        (exchange, call)
    }

    /// Holds all requests back for as long as the server asks. Gives the pause before this one's next send, if it has one.
    fn heed(&self, sequel: &Sequel, attempt: usize) -> Option<Duration> {
        let mut state = self.state();
        state.is_accepted = true;
        let Sequel::Retry(asked) = *sequel else { return None };
        if !asked.is_zero() {
            output::progress(&format!("The server asks for a pause of {:.0} s.", asked.as_secs_f64()));
            state.not_before = state.not_before.max(Instant::now() + asked);
        }
        RETRY_PAUSES.get(attempt - 1).copied()
    }
}

fn complete(last: &Exchange, is_too_long: bool, calls: Vec<Call>, route: &Route, request: Request) -> Completion {
    let (reply, reason) = match last {
        _ if is_too_long => (None, Some(CONTEXT_EXCEEDED.to_owned())),
        Ok(response) if response.status == 200 => judge(&response.body, route, !request.tools.is_empty()),
        Ok(response) => (None, Some(format!("http-{}", response.status))),
        Err(_) => (None, Some("transport-failure".to_owned())),
    };
    let has_error = reply.is_none() || reason.as_deref() == Some("provider-error");
    let complaint = last.as_ref().ok().filter(|_| has_error).map(|response| response.complaint());
    let request_sha256 = calls.last().map(|call| call.request_sha256.clone()).unwrap_or_default();
    Completion { reply, ok: reason.is_none(), reason, complaint, request_sha256, calls }
}

fn charge(ticket: &Ticket, completion: &Completion, gate: &Gate) -> Result<()> {
    match completion.cost() {
        Some(cost) => ticket.pay(cost),
        None if gate.limit.is_some() && completion.answer().is_some() => {
            gate.close();
            bail!("the server reports no cost, so --max-cost cannot be kept: give --price. The reply is saved");
        }
        None => {}
    }
    Ok(())
}

/// Servers have no common code for a conversation that is too long.
fn is_overflow(refusal: &str) -> bool {
    let signs = ["context length", "context_length", "context window", "context size", "too long", "input token count"];
    signs.iter().any(|sign| refusal.to_lowercase().contains(sign))
}

/// The flag that may mend a refusal.
fn hint(refusal: &str, route: &Route) -> &'static str {
    let has = |words: &[&str]| words.iter().any(|word| refusal.to_lowercase().contains(word));
    if route.reasoning != Reasoning::Off && has(&["reasoning", "thinking", "requested parameters"]) {
        "; try --reasoning off"
    } else if has(&["max_tokens", "max_completion_tokens"]) || is_overflow(refusal) {
        "; try a lower --max-tokens"
    } else if has(&["image", "vision", "multimodal"]) {
        "; try --unsighted"
    } else {
        ""
    }
}
