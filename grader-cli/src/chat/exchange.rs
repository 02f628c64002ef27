//! What came of one send: whether to send again, and whether any request could fare better.

use std::io::ErrorKind;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde_json::Value;

/// The pauses before the second and third sends, unless the server asks for longer.
pub const RETRY_PAUSES: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(2)];
/// Limits by the minute clear well within this. A longer wait means that an hour's or a day's quota is spent.
const LONGEST_PAUSE: Duration = Duration::from_secs(600);

pub type Exchange = Result<Response, TransportFailure>;

/// What answered one send.
pub struct Response {
    pub status: u16,
    pub body: String,
    /// Its `x-request-id` header.
    pub request_id: Option<String>,
    pub retry_after: Option<Duration>,
}

/// Why one send got no answer.
#[derive(Debug)]
pub struct TransportFailure {
    pub message: String,
    stage: Stage,
}

#[derive(Debug, PartialEq)]
enum Stage {
    Connecting,
    Handshake,
    /// The request may have arrived, and so may be billed.
    Sent,
}

/// What to do after an exchange.
#[derive(Debug, PartialEq)]
pub enum Sequel {
    /// It succeeded, or may have been billed, or failed for this request's own reasons.
    Keep,
    /// It was not billed, and may succeed after at least this long.
    Retry(Duration),
    /// The key, credit, model, parameters or certificate are at fault, in these words. Nothing was billed.
    Refused(String),
}

impl Sequel {
    pub fn of(exchange: &Exchange) -> Self {
        match exchange {
            Ok(response) => response.sequel(),
            Err(failure) => match failure.stage {
                Stage::Connecting => Self::Retry(Duration::ZERO),
                Stage::Handshake => Self::Refused(format!("there is no secure connection: {}", failure.message)),
                Stage::Sent => Self::Keep,
            },
        }
    }
}

impl Response {
    /// The server's own account of an error.
    pub fn complaint(&self) -> String {
        let body = self.json();
        let places = [&body["error"]["message"], &body["error"], &body["message"], &body["detail"]];
        let words = places.into_iter().find_map(Value::as_str).unwrap_or(self.body.trim());
        // OpenRouter's message may only say that the provider gave an error, which it then quotes.
        let quoted = body["error"]["metadata"]["raw"].as_str().map(|raw| format!(" ({raw:.500})"));
        format!("{words:.500}{}", quoted.unwrap_or_default())
    }

    fn json(&self) -> Value {
        match serde_json::from_str(&self.body).unwrap_or_default() {
            // Gemini puts its error in a list.
            Value::Array(items) => items.into_iter().next().unwrap_or_default(),
            body => body,
        }
    }

    fn sequel(&self) -> Sequel {
        let body = self.json();
        let error = &body["error"];
        // OpenRouter has sent status 200 by the time that a provider refuses.
        let inner = error["code"].as_u64().filter(|_| self.status == 200 && body["choices"].is_null());
        let status = inner.filter(|code| (400..=404).contains(code)).unwrap_or(self.status.into());
        let has_code = |codes: &[&str]| codes.iter().any(|code| error["code"] == *code || error["type"] == *code);
        // Moderation objects to one brief, and the others may pass.
        let is_flagged = error["metadata"]["flagged_input"].is_string()
            || has_code(&["content_filter", "content_policy_violation", "invalid_prompt"]);
        let refused = |more: &str| Sequel::Refused(format!("it answered {status}: {}{more}", self.complaint()));
        match (status, self.retry_after) {
            _ if is_flagged => Sequel::Keep,
            // OpenAI gives an empty account the status of a rate limit.
            (429, _) if has_code(&["insufficient_quota"]) => refused(""),
            (402 | 429 | 502..=504 | 529, Some(pause)) if pause > LONGEST_PAUSE => {
                refused(&format!(" (try again in {} minutes)", pause.as_secs().div_ceil(60)))
            }
            (402, Some(pause)) => Sequel::Retry(pause),
            (429 | 502..=504 | 529, pause) => Sequel::Retry(pause.unwrap_or_default()),
            (400..=407 | 410 | 413 | 415 | 422, _) => refused(""),
            _ => Sequel::Keep,
        }
    }
}

impl From<ureq::Error> for TransportFailure {
    fn from(error: ureq::Error) -> Self {
        let is_certificate = |error: &std::io::Error| {
            let cause = error.get_ref().and_then(|cause| cause.downcast_ref());
            matches!(cause, Some(rustls::Error::InvalidCertificate(_) | rustls::Error::InvalidMessage(_)))
        };
        let stage = match &error {
            ureq::Error::Tls(_) | ureq::Error::Rustls(_) => Stage::Handshake,
            ureq::Error::Io(it) if is_certificate(it) => Stage::Handshake,
            // The standard library gives a failed name lookup no kind of its own.
            ureq::Error::Io(it) if it.kind() == ErrorKind::ConnectionRefused || it.to_string().contains("lookup") => {
                Stage::Connecting
            }
            ureq::Error::HostNotFound => Stage::Connecting,
            _ => Stage::Sent,
        };
        Self { message: error.to_string(), stage }
    }
}

/// The wait that a `Retry-After` header asks for, in seconds or as a date (RFC 9110, 10.2.3).
pub fn retry_after(header: &str, now: SystemTime) -> Option<Duration> {
    if let Ok(seconds) = header.trim().parse() {
        return Duration::try_from_secs_f64(seconds).ok();
    }
    let then = chrono::DateTime::parse_from_rfc2822(header.trim()).ok()?.timestamp().try_into().ok()?;
    (UNIX_EPOCH + Duration::from_secs(then)).duration_since(now).ok()
}

/// The text of a message, whose content is a string or a list of pieces. Pieces of reasoning are left out.
pub fn text_of(message: &Value) -> Option<String> {
    match &message["content"] {
        Value::String(text) => Some(text.clone()),
        Value::Array(pieces) => {
            let texts = pieces.iter().filter(|piece| piece["type"] == "text" || piece["type"] == "output_text");
            Some(texts.filter_map(|piece| piece["text"].as_str()).collect())
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_lookup_was_never_sent_and_a_reset_may_have_been() {
        let sequel = |error: ureq::Error| Sequel::of(&Err(error.into()));
        let lookup = std::io::Error::other("failed to lookup address information: Name or service not known");
        assert_eq!(sequel(lookup.into()), Sequel::Retry(Duration::ZERO));
        assert_eq!(sequel(ureq::Error::HostNotFound), Sequel::Retry(Duration::ZERO));
        assert_eq!(sequel(std::io::Error::from(ErrorKind::ConnectionReset).into()), Sequel::Keep);
    }

    #[test]
    fn retry_after_is_seconds_or_a_date() {
        let now = UNIX_EPOCH + Duration::from_secs(784_111_770);
        let waits = ["120", "Sun, 06 Nov 1994 08:49:37 GMT", "Sun, 06 Nov 1994 08:00:00 GMT", "-1", "soon"];
        let seconds = waits.map(|header| retry_after(header, now).map(|wait| wait.as_secs()));
        assert_eq!(seconds, [Some(120), Some(7), None, None, None]);
    }
}
