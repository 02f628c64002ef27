//! A client for OpenAI-compatible chat completions: where a request goes, with which key, and when it is sent again.
//!
//! Callers build the body and judge the reply. Redirects are not followed, and there is no timeout.

use std::io::{ErrorKind, Read};
use std::net::Ipv4Addr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use ureq::http::Uri;

const OPENROUTER: &str = "https://openrouter.ai/api/v1";
/// The pauses before the second and third sends.
pub const RETRY_PAUSES: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(2)];
pub const MAX_RESPONSE_BYTES: u64 = 8 << 20;

/// A server and the key for it.
pub struct Endpoint {
    /// With no final slash.
    pub base_url: String,
    key: Option<String>,
    agent: ureq::Agent,
}

/// What answered one send.
pub struct Response {
    pub status: u16,
    pub body: String,
    /// Its `x-request-id` header.
    pub request_id: Option<String>,
}

/// Why one send got no answer.
#[derive(Debug)]
pub struct TransportFailure {
    pub message: String,
    /// Whether the request cannot have reached the server, and so cannot have been billed.
    never_sent: bool,
}

pub type Exchange = Result<Response, TransportFailure>;

impl Endpoint {
    /// The server at `base_url` with the key in `THREEJSBENCH_ENDPOINT_KEY`, if that is set. With no `base_url`,
    /// OpenRouter with the key in `OPENROUTER_API_KEY`. Neither key ever goes to the other kind of server.
    pub fn new(base_url: Option<&str>) -> Result<Self> {
        let variable = if base_url.is_some() { "THREEJSBENCH_ENDPOINT_KEY" } else { "OPENROUTER_API_KEY" };
        let key = std::env::var(variable).ok().map(|key| key.trim().to_owned()).filter(|key| !key.is_empty());
        ensure!(key.is_some() || base_url.is_some(), "set OPENROUTER_API_KEY, or name another server with --base-url");
        ensure!(key.iter().flat_map(|key| key.bytes()).all(|byte| byte.is_ascii_graphic()), "{variable} is not a key");

        let (base_url, local) = normalise(base_url.unwrap_or(OPENROUTER))?;
        ensure!(
            key.is_none() || may_carry_a_key(&base_url, local),
            "{variable} is set, and a key is not sent over plain http except to this machine"
        );
        // A second call finds the first one's provider in place.
        #[allow(deprecated, reason = "the other provider adds post-quantum key exchange, and minutes of C to a build")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let config = ureq::Agent::config_builder().http_status_as_error(false).max_redirects(0);
        // A proxy would carry a key that is meant for this machine away from it.
        let config = if local { config.proxy(None) } else { config };
        Ok(Self { base_url, key, agent: config.build().into() })
    }

    /// Posts a JSON body once.
    pub fn send(&self, body: &str) -> Exchange {
        let mut request =
            self.agent.post(format!("{}/chat/completions", self.base_url)).content_type("application/json");
        if let Some(key) = &self.key {
            request = request.header("Authorization", format!("Bearer {key}"));
        }
        let mut response = request.send(body).map_err(failure)?;
        let (mut bytes, mut content) = (Vec::new(), response.body_mut().as_reader().take(MAX_RESPONSE_BYTES + 1));
        if content.read_to_end(&mut bytes).map_err(|error| failure(error.into()))? as u64 > MAX_RESPONSE_BYTES {
            return Err(failure(ureq::Error::BodyExceedsLimit(MAX_RESPONSE_BYTES)));
        }
        drop(content);
        let status = response.status().as_u16();
        let request_id = response.headers().get("x-request-id").map(|id| self.text(id.as_bytes(), status));
        Ok(Response { status, body: self.text(&bytes, status), request_id })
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

fn failure(error: ureq::Error) -> TransportFailure {
    let never_sent = match &error {
        // The standard library gives a failed name lookup no kind of its own.
        ureq::Error::Io(it) => it.kind() == ErrorKind::ConnectionRefused || it.to_string().contains("lookup"),
        other => matches!(other, ureq::Error::HostNotFound),
    };
    TransportFailure { message: error.to_string(), never_sent }
}

/// Calls `send` with 1, 2 and 3 until an exchange is final: one that succeeded, or that may have been billed.
pub fn with_retries(mut send: impl FnMut(usize) -> Result<Exchange>) -> Result<Exchange> {
    for (pause, number) in RETRY_PAUSES.into_iter().zip(1..) {
        match send(number)? {
            Ok(Response { status: 429 | 502..=504, .. }) | Err(TransportFailure { never_sent: true, .. }) => {
                std::thread::sleep(pause)
            }
            last => return Ok(last),
        }
    }
    send(RETRY_PAUSES.len() + 1)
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
    fn a_failed_lookup_was_never_sent_and_a_reset_may_have_been() {
        let lookup = std::io::Error::other("failed to lookup address information: Name or service not known");
        assert!([lookup.into(), ureq::Error::HostNotFound].into_iter().all(|error| failure(error).never_sent));
        assert!(!failure(std::io::Error::from(ErrorKind::ConnectionReset).into()).never_sent);
    }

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
