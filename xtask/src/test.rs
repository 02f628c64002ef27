//! Every check that a change must pass.

use std::fs;

use anyhow::Result;

use crate::process::{Run, command};
use crate::{corpus, results, tools, wheel};

pub fn all() -> Result<()> {
    let browsers = [("CHROMIUM", tools::chromium()?), ("FIREFOX", tools::firefox()?)];
    tools::for_site()?;
    wheel::lint()?;
    for line in [
        "cargo fmt --all --check",
        "oxlint --deny-warnings",
        "cargo clippy --workspace --all-targets --locked -- -D warnings",
        // This also builds the command line that Python's and the browser's reports are compared with.
        "cargo test --locked",
    ] {
        command(line).run()?;
    }
    wheel::build(&wheel::Args { dev: true, test: true })?;
    corpus::check()?;
    command("cargo xtask site").env(results::PROGRAM_IS_BUILT, "1").run()?;
    // The types of the WebAssembly exports exist only now.
    command("tsc").run()?;

    let mut suites: Vec<_> = fs::read_dir("web/tests")?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    suites.retain(|path| path.to_string_lossy().ends_with(".test.js"));
    suites.sort();
    command("node --test --test-reporter=spec").args(suites).envs(browsers).run()
}
