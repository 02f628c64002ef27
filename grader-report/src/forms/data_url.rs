//! Files inside a page or a message (RFC 2397).

use base64::prelude::{BASE64_STANDARD, Engine};

/// The `data:` URL of a file that is already in Base64.
pub fn data_url(media_type: &str, base64: &str) -> String {
    format!("data:{media_type};base64,{base64}")
}

/// The `data:` URL of a picture.
pub fn png_url(png: &[u8]) -> String {
    data_url("image/png", &BASE64_STANDARD.encode(png))
}
