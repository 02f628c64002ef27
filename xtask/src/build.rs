//! Builds the npm package and the site.

use std::fs;
use std::process::Command;

use anyhow::Result;

use crate::process::{Run, command};
use crate::tools::{self, WASM_TARGET};

const BINDINGS: &str = "target/bindings";

pub fn npm() -> Result<()> {
    tools::for_package()?;
    // Built together, the two graders share one build of the core.
    let packages = "--package plumbline-wasm --package plumbline-wasm-objects --package plumbline-wasm-sight";
    command(&format!("cargo build --profile wasm --target {WASM_TARGET} {packages}")).run()?;
    bind("plumbline_wasm", "grader")?;
    bind("plumbline_wasm_objects", "objects")?;
    bind("plumbline_wasm_sight", "sight")?;
    command("node grader-wasm/pack.js").arg(env!("CARGO_PKG_VERSION")).run()
}

/// Trunk's hooks, in `Trunk.toml`, build the grader and add the scripts.
pub fn site() -> Result<()> {
    trunk("build")?.run()
}

pub fn serve(port: u16) -> Result<()> {
    trunk("serve")?.arg(format!("--port={port}")).run()
}

pub fn trunk(action: &str) -> Result<Command> {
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
    command(&format!("wasm-opt -O2 {raw} --output {raw}")).run()?;
    Ok(fs::write(finished, library)?)
}
