//! A client for OpenAI-compatible chat completions: where a request goes, with which key, and when it is sent again.
//!
//! Redirects are not followed, and there is no timeout unless the caller sets one.

mod exchange;

use std::io::Read;
use std::net::Ipv4Addr;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;
use ureq::http::Uri;

use self::exchange::Response;
pub use self::exchange::{Exchange, RETRY_PAUSES, Sequel, text_of};
use crate::http;

const OPENROUTER: &str = "https://openrouter.ai/api/v1";
/// The variables with the keys for OpenRouter and for any other server.
pub const KEY_VARIABLES: [&str; 2] = ["OPENROUTER_API_KEY", "THREEJSBENCH_ENDPOINT_KEY"];
pub const MAX_RESPONSE_BYTES: u64 = 8 << 20;

/// A server and the key for it.
pub struct Endpoint {
    /// With no final slash.
    pub base_url: String,
    /// The longest that one send may take.
    pub timeout: Option<Duration>,
    key: Option<String>,
    agent: ureq::Agent,
}

impl Endpoint {
    /// The server at `base_url` with the key in `THREEJSBENCH_ENDPOINT_KEY`, if that is set. With no `base_url`,
    /// OpenRouter with the key in `OPENROUTER_API_KEY`. Neither key ever goes to the other kind of server.
    pub fn new(base_url: Option<&str>) -> Result<Self> {
        let endpoint = Self::with_key_in(key_variable(base_url), base_url)?;
        ensure!(
            endpoint.has_key() || base_url.is_some(),
            "set OPENROUTER_API_KEY, or name another server with --base-url"
        );
        Ok(endpoint)
    }

    /// The same with the key in another variable, which need not be set.
    pub fn with_key_in(variable: &str, base_url: Option<&str>) -> Result<Self> {
        let key = std::env::var(variable).ok().map(|key| key.trim().to_owned()).filter(|key| !key.is_empty());
        ensure!(key.iter().flat_map(|key| key.bytes()).all(|byte| byte.is_ascii_graphic()), "{variable} is not a key");

        let (base_url, local) = normalise(base_url.unwrap_or(OPENROUTER))?;
        ensure!(
            key.is_none() || may_carry_a_key(&base_url, local),
            "{variable} is set, and a key is not sent over plain http except to this machine"
        );
        let config = http::config().http_status_as_error(false).max_redirects(0);
        // A proxy would carry a key that is meant for this machine away from it.
        let config = if local { config.proxy(None) } else { config };
        Ok(Self { base_url, timeout: None, key, agent: config.build().into() })
    }

    pub fn has_key(&self) -> bool {
        self.key.is_some()
    }

    /// The text of the model's reply to a request, which is sent again only if it cannot have been billed.
    pub fn ask(&self, body: &Value) -> Result<String> {
        let (server, body) = (&self.base_url, body.to_string());
        let response = self.send_with_retries(&body).map_err(|failure| anyhow!("{server}: {}", failure.message))?;
        let completion: Value = serde_json::from_str(&response.body).unwrap_or_default();
        match text_of(&completion["choices"][0]["message"]) {
            Some(text) if response.status == 200 => Ok(text),
            _ => bail!("{server} answered {} with no reply: {}", response.status, response.complaint()),
        }
    }

    fn send_with_retries(&self, body: &str) -> Exchange {
        for pause in RETRY_PAUSES {
            let exchange = self.send(body);
            match Sequel::of(&exchange) {
                Sequel::Retry(asked) => std::thread::sleep(asked.max(pause)),
                Sequel::Keep | Sequel::Refused(_) => return exchange,
            }
        }
        self.send(body)
    }

    /// Posts a JSON body once.
    pub fn send(&self, body: &str) -> Exchange {
        let request = self.agent.post(format!("{}/chat/completions", self.base_url));
        let mut request = request.config().timeout_global(self.timeout).build().content_type("application/json");
        if let Some(key) = &self.key {
            request = request.header("Authorization", format!("Bearer {key}"));
        }
        let (head, content) = request.send(body)?.into_parts();
        let mut bytes = Vec::new();
        content.into_reader().take(MAX_RESPONSE_BYTES + 1).read_to_end(&mut bytes).map_err(ureq::Error::from)?;
        if bytes.len() as u64 > MAX_RESPONSE_BYTES {
            return Err(ureq::Error::BodyExceedsLimit(MAX_RESPONSE_BYTES).into());
        }
        let status = head.status.as_u16();
        let header = |name: &str| head.headers.get(name).map(|value| self.text(value.as_bytes(), status));
        Ok(Response {
            status,
            body: self.text(&bytes, status),
            request_id: header("x-request-id"),
            retry_after: header("retry-after").and_then(|wait| exchange::retry_after(&wait, SystemTime::now())),
        })
    }

    /// What a server sent, less the key, which some quote when they refuse it.
    fn text(&self, bytes: &[u8], status: u16) -> String {
        let text = String::from_utf8_lossy(bytes);
        // A local server takes any word as its key, and a model's reply may use that word too.
        let is_word = |key: &str| key.len() < 12 && key.bytes().all(|byte| byte.is_ascii_alphabetic()) || key.len() < 6;
        match self.key.as_deref().filter(|key| status != 200 || !is_word(key)) {
            Some(key) => text.replace(key, "[key]").replace(&key.replace('/', "\\/"), "[key]"),
            None => text.into_owned(),
        }
    }
}

pub fn key_variable(base_url: Option<&str>) -> &'static str {
    KEY_VARIABLES[usize::from(base_url.is_some())]
}

fn may_carry_a_key(base_url: &str, local: bool) -> bool {
    local || base_url.starts_with("https:")
}

/// The plain form of a base URL, and whether its host is this machine.
fn normalise(url: &str) -> Result<(String, bool)> {
    // The URL is left out of the message, since it may hold a password.
    let rule = "--base-url has to be an http or https URL with no credentials, query or fragment";
    let uri: Uri = url.trim().parse().context(rule)?;
    let (scheme, authority) = uri.scheme_str().map(str::to_ascii_lowercase).zip(uri.authority()).context(rule)?;
    ensure!(
        ["http", "https"].contains(&&*scheme) && !authority.as_str().contains('@') && !url.contains(['?', '#']),
        rule
    );
    let host = authority.host().to_ascii_lowercase();
    ensure!(!host.is_empty() && (authority.port().is_some() || authority.as_str().len() == host.len()), rule);
    let port = authority.port_u16().filter(|&port| port != if scheme == "http" { 80 } else { 443 });
    let local = host == "localhost" || host == "[::1]" || host.parse::<Ipv4Addr>().is_ok_and(|it| it.is_loopback());
    let port = port.map(|port| format!(":{port}")).unwrap_or_default();
    Ok((format!("{scheme}://{host}{port}{}", uri.path().trim_end_matches('/')), local))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_goes_over_plain_http_only_to_this_machine() {
        let allowed = |url| normalise(url).map(|(url, local)| may_carry_a_key(&url, local)).unwrap();
        assert!(
            ["http://localhost:1", "http://[::1]", "http://127.8.0.1", "https://a.invalid"].into_iter().all(allowed)
        );
        assert!(!["http://a.invalid", "HTTP://localhost.invalid", "http://127.0.0.1.invalid"].into_iter().any(allowed));
    }

    #[test]
    fn base_urls_are_made_plain_or_refused() {
        assert_eq!(normalise("HTTP://LocalHost:80/v1//").unwrap(), ("http://localhost/v1".to_owned(), true));
        assert_eq!(
            normalise("https://127.0.0.1.invalid:8443").unwrap(),
            ("https://127.0.0.1.invalid:8443".to_owned(), false)
        );
        for url in [
            "ftp://localhost",
            "localhost/v1",
            "http://a:b@localhost",
            "http://localhost/?a",
            "http://localhost/#",
            "http://localhost:99999",
        ] {
            assert!(normalise(url).is_err(), "{url}");
        }
    }
}
