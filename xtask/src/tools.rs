//! Installs the tools that a task lacks, or names the system package that has them.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::process::{Run, command, find, tools_folder};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

/// What building the site or the npm package needs. `wasm-opt` is among the Node packages.
pub fn for_site() -> Result<()> {
    node_packages()?;
    wasm_target()?;
    wasm_bindgen()
}

/// The browser that tests and benchmarks drive.
pub fn chromium() -> Result<PathBuf> {
    let on_path = || ["chromium", "chromium-browser", "google-chrome"].into_iter().find_map(find);
    env::var_os("CHROMIUM").map(PathBuf::from).or_else(on_path).context(
        "Chromium is missing: install the system package `chromium`, or set CHROMIUM to the path of Chromium or Chrome",
    )
}

/// The browser in which tests also take each lane's main path.
pub fn firefox() -> Result<PathBuf> {
    let on_path = || ["firefox-esr", "firefox"].into_iter().find_map(find);
    let advice = "Firefox is missing: install the system package `firefox-esr`, or set FIREFOX to its path";
    env::var_os("FIREFOX").map(PathBuf::from).or_else(on_path).context(advice)
}

pub fn node_packages() -> Result<()> {
    ensure!(
        find("node").is_some() && find("npm").is_some(),
        "Node.js 20.19 or later is missing: install the system packages `nodejs` and `npm`"
    );
    let (lock, installed) = (fs::read("package-lock.json")?, "node_modules/.installed-lock");
    if fs::read(installed).ok().as_ref() != Some(&lock) {
        command("npm ci --ignore-scripts --include=dev").run()?;
        fs::write(installed, lock)?;
    }
    Ok(())
}

fn wasm_target() -> Result<()> {
    if Path::new(&command("rustc --print target-libdir --target").arg(WASM_TARGET).read()?).exists() {
        return Ok(());
    }
    let advice = format!("Rust's {WASM_TARGET} target is missing: install it from where you got Rust");
    command("rustup target add").arg(WASM_TARGET).run().context(advice)
}

/// The command must be of the very version of the library.
fn wasm_bindgen() -> Result<()> {
    let id = command("cargo pkgid wasm-bindgen").read()?;
    let (_, version) = id.rsplit_once('@').context("Cargo.lock has no wasm-bindgen")?;
    if command("wasm-bindgen --version").read().is_ok_and(|found| found.split(' ').nth(1) == Some(version)) {
        return Ok(());
    }
    let what = format!("wasm-bindgen-cli --version {version} --no-default-features --bin wasm-bindgen");
    // Unoptimised, it builds in under half the time and still runs in seconds.
    let mut install = command(&format!("cargo install {what} --locked --debug --force --root"));
    install.arg(tools_folder()).env("CARGO_PROFILE_DEV_DEBUG", "0").env_remove("CARGO_TARGET_DIR").run()
}
