//! Builds the npm package and the site.

use std::fs;
use std::process::Command;

use anyhow::Result;

use crate::arrange;
use crate::process::{Run, command};
use crate::tools::{self, WASM_TARGET};

const BINDINGS: &str = "target/bindings";

/// Even in a build for size, LLVM inlines large functions that are marked `#[inline]`, as most iterators and vectors are.
/// Held to small ones, the grader is a tenth smaller. What its inner loops need is marked `#[inline(always)]`.
const LESS_INLINING: &str = r#"["-Cllvm-args=-inline-threshold=30", "-Cllvm-args=-inlinehint-threshold=30"]"#;

pub fn npm() -> Result<()> {
    tools::for_package()?;
    // Built together, the two modules share one build of the core.
    let packages = "--package plumbline-wasm --package plumbline-wasm-objects";
    let mut build = command(&format!("cargo build --profile wasm --target {WASM_TARGET} {packages} --config"));
    build.arg(format!("target.{WASM_TARGET}.rustflags = {LESS_INLINING}")).run()?;
    bind("plumbline_wasm", "grader")?;
    bind("plumbline_wasm_objects", "objects")?;
    command("node grader-wasm/pack.js").arg(env!("CARGO_PKG_VERSION")).run()
}

/// Trunk's hooks, in `Trunk.toml`, build the grader and add the scripts.
pub fn site() -> Result<()> {
    trunk("build")?.run()
}

pub fn serve(port: u16) -> Result<()> {
    trunk("serve")?.arg(format!("--port={port}")).run()
}

fn trunk(action: &str) -> Result<Command> {
    tools::for_site()?;
    let mut trunk = command("trunk --skip-version-check");
    // Trunk refuses the usual `NO_COLOR=1`.
    trunk.arg(action).env_remove("NO_COLOR");
    Ok(trunk)
}

/// Turns a built library into `<name>.js` and `<name>_bg.wasm`.
fn bind(library: &str, name: &str) -> Result<()> {
    let built = format!("target/{WASM_TARGET}/wasm/{library}.wasm");
    let (raw, finished) = (format!("{BINDINGS}/{name}_bg.wasm"), format!("{BINDINGS}/{name}.finished"));
    let modified = |path: &str| fs::metadata(path).and_then(|file| file.modified()).ok();
    if modified(&finished) > modified(&built) {
        return Ok(());
    }
    // The package names the module's URL itself, and starts afresh after a crash.
    let options = "--target web --omit-default-module-path --experimental-reset-state-function";
    command(&format!("wasm-bindgen {built} {options} --out-dir {BINDINGS} --out-name {name}")).run()?;
    // These two passes make the module shorter, but its gzipped form longer.
    let skipped = "--skip-pass=inlining-optimizing --skip-pass=merge-similar-functions";
    // Only a stack that is about to overflow reaches the lowest kilobyte.
    command(&format!("wasm-opt -Oz --low-memory-unused {skipped} {raw} --output {raw}")).run()?;
    let mut module = fs::read(&raw)?;
    arrange::name_by_likeness(&mut module)?;
    fs::write(&raw, module)?;
    command(&format!("wasm-opt --reorder-functions-by-name {raw} --output {raw}")).run()?;
    Ok(fs::write(finished, library)?)
}
