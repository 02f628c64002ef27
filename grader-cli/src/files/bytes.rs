//! A file's content: copied, or mapped if it is large and the command can afford to end when it shrinks.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::ops::{Deref, Range};
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

use plumbline_core::MAX_FILE_BYTES;

/// Copying a file of this size and more costs a fifth of grading it.
const MAPPED_FROM_BYTES: u64 = 4 << 20;
const CHANGED: &str = "it changed while it was being read";

static MAY_MAP: AtomicBool = AtomicBool::new(false);
/// The addresses of each map so far, and the line to print if its file shrinks.
static MAPS: Mutex<Vec<(Range<usize>, String)>> = Mutex::new(Vec::new());

/// The content of a file.
pub enum Bytes {
    Held(Cow<'static, [u8]>),
    Mapped { map: memmap2::Mmap, file: File, stamp: Stamp },
}

/// A file's length and the time of its last change.
type Stamp = (u64, Option<SystemTime>);

fn stamp(file: &File) -> io::Result<Stamp> {
    file.metadata().map(|metadata| (metadata.len(), metadata.modified().ok()))
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Held(bytes) => bytes,
            Self::Mapped { map, .. } => map,
        }
    }
}

impl From<Vec<u8>> for Bytes {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Held(bytes.into())
    }
}

impl Bytes {
    pub(super) fn read(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        let stamp @ (length, _) = stamp(&file)?;
        if length > MAX_FILE_BYTES as u64 {
            return Err(too_large());
        } else if length < MAPPED_FROM_BYTES || !MAY_MAP.load(Ordering::Relaxed) {
            return Self::copy(file, length as usize);
        }
        #[expect(unsafe_code, reason = "see MAPPED_FROM_BYTES")]
        // SAFETY: the map is only read. If the file shrinks, the process ends; any other change is found afterwards.
        let map = unsafe { memmap2::Mmap::map(&file) }?;
        let message = format!("error: {}: {CHANGED}\n", path.display().to_string().escape_debug());
        let start = map.as_ptr().addr();
        MAPS.lock().expect("nothing panics with the lock").push((start..start + map.len(), message));
        Ok(Self::Mapped { map, file, stamp })
    }

    pub(super) fn copy(source: impl Read, expected_length: usize) -> io::Result<Self> {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(expected_length)?;
        source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > MAX_FILE_BYTES { Err(too_large()) } else { Ok(bytes.into()) }
    }

    /// Fails if the bytes may not have been the same at every reading.
    pub(super) fn ensure_unchanged(&self) -> io::Result<()> {
        match self {
            Self::Mapped { file, stamp: first, .. } if stamp(file)? != *first => Err(io::Error::other(CHANGED)),
            Self::Mapped { .. } | Self::Held(_) => Ok(()),
        }
    }
}

fn too_large() -> io::Error {
    io::Error::other(format!("it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20))
}

/// Lets large files be mapped from now on. If one shrinks, the process names it and exits with status 2.
pub fn map_large_files() {
    // Windows does not let a mapped file shrink.
    #[cfg(unix)]
    #[expect(unsafe_code, reason = "the standard library handles no signals")]
    // SAFETY: all zeros is a valid `sigaction`, and the handler has the signature that SA_SIGINFO asks for.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = on_bus_error as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO;
        libc::sigaction(libc::SIGBUS, &action, std::ptr::null_mut());
    }
    MAY_MAP.store(true, Ordering::Relaxed);
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "a signal handler may call only the system")]
extern "C" fn on_bus_error(_: libc::c_int, info: &libc::siginfo_t, _: *mut libc::c_void) {
    // No thread reads a map while it has this lock. It is never released, so only one thread prints.
    let maps = MAPS.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
    // SAFETY: SIGBUS comes with an address, and both calls are safe in a signal handler.
    unsafe {
        let map = maps.iter().rfind(|(addresses, _)| addresses.contains(&info.si_addr().addr()));
        let message = map.map_or("error: the system reported a bus error\n", |(_, message)| message);
        libc::write(libc::STDERR_FILENO, message.as_ptr().cast(), message.len());
        libc::_exit(2);
    }
}
