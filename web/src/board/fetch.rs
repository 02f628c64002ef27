//! Downloads the site's files.

use gloo_net::http::Request;
use serde::de::DeserializeOwned;
use web_sys::RequestCache;

const UNREACHABLE: &str = "The results could not be loaded. Check your connection, then reload the page.";
const UNREADABLE: &str = "These results were published by another version of Plumbline. Reload the page.";

/// The address of a file that `board --site` wrote.
pub fn url(path: &str) -> String {
    format!("results/{path}")
}

/// A file's content. `absent` is the message if the host has none.
///
/// Hosts let browsers keep files for minutes, and results are republished under the same names, so the host is always asked.
pub async fn bytes(url: &str, absent: &str) -> Result<Vec<u8>, String> {
    match Request::get(url).cache(RequestCache::NoCache).send().await {
        Ok(response) if response.ok() => response.binary().await.map_err(|_| UNREACHABLE.to_owned()),
        Ok(response) if response.status() == 404 => Err(absent.to_owned()),
        _ => Err(UNREACHABLE.to_owned()),
    }
}

pub async fn json<T: DeserializeOwned>(url: &str, absent: &str) -> Result<T, String> {
    serde_json::from_slice(&bytes(url, absent).await?).map_err(|_| UNREADABLE.to_owned())
}
