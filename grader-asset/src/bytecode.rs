//! Keeps Three.js and the capture script compiled between runs, since compiling them takes longer than running most modules.
//!
//! The file is a seal and then the bytecode. The seal hashes the engine's version, the text and the bytecode, so a file
//! that is stale or damaged is replaced.

use std::ffi::CStr;
use std::io::Write;
use std::path::Path;

use rquickjs::{Ctx, Module, WriteOptions, qjs};
use sha2::{Digest, Sha256};

const SEAL_BYTES: usize = 32;

/// Makes `text` importable as `name`, from the `cache` if it is there.
#[allow(unsafe_code)]
pub(crate) fn declare<'js>(
    ctx: &Ctx<'js>,
    name: &str,
    text: &str,
    cache: Option<&Path>,
) -> rquickjs::Result<Module<'js>> {
    // SAFETY: the engine's version is a static string.
    let engine = unsafe { CStr::from_ptr(qjs::JS_GetVersion()) };
    let source = Sha256::new().chain_update(engine.to_bytes_with_nul()).chain_update(text);
    let seal = |bytecode: &[u8]| source.clone().chain_update(bytecode).finalize();

    let stored: &'static [u8] = cache.and_then(|path| std::fs::read(path).ok()).unwrap_or_default().leak();
    if let Some((found, bytecode)) = stored.split_at_checked(SEAL_BYTES)
        && *found == *seal(bytecode)
    {
        // SAFETY: the seal shows that this engine wrote these bytes, and they are never freed.
        return unsafe { Module::load(ctx.clone(), bytecode) };
    }
    let module = Module::declare(ctx.clone(), name, text)?;
    if let Some(path) = cache {
        let bytecode = module.write(WriteOptions::default())?;
        // Without a cache each run is only slower.
        let _ = store(path, &[&seal(&bytecode)[..], &bytecode].concat());
    }
    Ok(module)
}

/// Other runs may be reading or writing the same file.
fn store(path: &Path, content: &[u8]) -> std::io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(content)?;
    Ok(file.persist(path).map(drop)?)
}
