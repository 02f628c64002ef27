//! A file as it is handed over, and with its compression taken off.

use std::borrow::Cow;
use std::io::{Cursor, Read};
use std::sync::OnceLock;

use flate2::bufread::MultiGzDecoder;
use plumbline_report::FileDigest;
use sha2::{Digest, Sha256};

use super::format::Format;
use crate::error::Error;

/// The most bytes that one file may have, once unpacked. Offsets into it fit 32 bits, and wasm can hold two.
pub const MAX_FILE_BYTES: usize = 1536 << 20;

/// A file: its name without any folder, and its bytes, which may be gzipped.
#[derive(Debug, Clone, Copy, Default)]
pub struct Input<'a> {
    /// The name that messages and the report use.
    pub name: &'a str,
    /// The content.
    pub bytes: &'a [u8],
}

impl Input<'_> {
    /// Its text, unpacked and decoded as that of every input is.
    ///
    /// # Errors
    /// When its compression is damaged.
    pub fn text(&self) -> Result<String, Error> {
        Ok(File::open(*self)?.text().into_owned())
    }

    pub(crate) fn digest(&self, known: Option<&str>) -> FileDigest {
        FileDigest { name: self.name.to_owned(), sha256: known.map_or_else(|| sha256(self.bytes), str::to_owned) }
    }
}

/// The SHA-256 of some bytes, in lower-case hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// An input with its compression taken off.
#[derive(Debug)]
pub(crate) struct File<'a> {
    pub input: Input<'a>,
    pub content: Cow<'a, [u8]>,
    format: OnceLock<Format>,
}

impl<'a> File<'a> {
    /// An input whose content is known.
    pub fn new(input: Input<'a>, content: Cow<'a, [u8]>) -> Self {
        Self { input, content, format: OnceLock::new() }
    }

    /// Unpacks a gzip stream, or a ZIP archive with one member, as `.stpZ` files are. A 3MF package stays packed.
    pub fn open(input: Input<'a>) -> Result<Self, Error> {
        let content = if input.bytes.starts_with(&[0x1f, 0x8b]) {
            Cow::Owned(unpack(input.name, MultiGzDecoder::new(input.bytes), "gzip stream")?)
        } else if is_zip(input) && !is_3mf(input) {
            let members = zip_members(input, |_| true)?;
            let [(_, only)] = <[_; 1]>::try_from(members).map_err(|all| {
                Error::new(input.name, format!("this ZIP archive holds {} files, and one was expected", all.len()))
            })?;
            Cow::Owned(only)
        } else {
            check_size(input.name, input.bytes.len())?;
            Cow::Borrowed(input.bytes)
        };
        Ok(Self::new(input, content))
    }

    pub fn format(&self) -> Format {
        *self.format.get_or_init(|| Format::of(self))
    }

    /// The content, if it is not the input's own bytes.
    pub fn into_unpacked(self) -> Option<Vec<u8>> {
        if let Cow::Owned(content) = self.content { Some(content) } else { None }
    }

    /// The content as UTF-8, or as the UTF-16 that a byte-order mark announces.
    pub fn text(&self) -> Cow<'_, str> {
        encoding_rs::UTF_8.decode(&self.content).0
    }

    pub fn error(&self, cause: impl ToString) -> Error {
        Error::new(self.input.name, cause)
    }
}

pub(crate) fn is_zip(input: Input) -> bool {
    input.bytes.starts_with(b"PK\x03\x04")
}

fn is_3mf(input: Input) -> bool {
    let archive = zip::ZipArchive::new(Cursor::new(input.bytes));
    archive.is_ok_and(|it| it.file_names().flatten().any(|name| name.to_ascii_lowercase().ends_with(".model")))
}

/// The name, without folders, and content of each wanted file in an archive. Hidden files are never wanted.
pub(crate) fn zip_members(input: Input, wanted: impl Fn(&str) -> bool) -> Result<Vec<(String, Vec<u8>)>, Error> {
    let damaged = |error| Error::new(input.name, format!("the ZIP archive is damaged or cut short ({error})"));
    let mut archive = zip::ZipArchive::new(Cursor::new(input.bytes)).map_err(damaged)?;
    let (mut members, mut total) = (Vec::new(), 0);
    for index in 0..archive.len() {
        let member = archive.by_index(index).map_err(damaged)?;
        let name = file_name(&member.name().map_err(damaged)?).to_owned();
        if !name.is_empty() && !name.starts_with('.') && wanted(&name) {
            let content = unpack(input.name, member, "ZIP archive")?;
            total += content.len();
            if total > MAX_FILE_BYTES {
                return Err(too_large(input.name));
            }
            members.push((name, content));
        }
    }
    Ok(members)
}

/// The last component of a Unix or Windows path.
pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

fn unpack(name: &str, mut stream: impl Read, kind: &str) -> Result<Vec<u8>, Error> {
    let mut content = Vec::new();
    loop {
        // Doubling would ask for twice the limit just before reaching it.
        let step = content.len().clamp(1 << 20, 64 << 20);
        content.try_reserve_exact(step).map_err(|_| Error::new(name, "there is not enough memory to unpack it"))?;
        let read = (&mut stream).take(step as u64).read_to_end(&mut content);
        let read = read.map_err(|error| Error::new(name, format!("the {kind} is damaged or cut short ({error})")))?;
        if content.len() > MAX_FILE_BYTES {
            return Err(too_large(name));
        }
        if read < step {
            return Ok(content);
        }
    }
}

/// Lets a host refuse a file before reading it.
///
/// # Errors
/// When a file of so many bytes is over the limit.
pub fn check_size(name: &str, bytes: usize) -> Result<(), Error> {
    if bytes > MAX_FILE_BYTES { Err(too_large(name)) } else { Ok(()) }
}

fn too_large(name: &str) -> Error {
    Error::new(name, format!("it is larger than the limit of {} MiB, unpacked", MAX_FILE_BYTES >> 20))
}
