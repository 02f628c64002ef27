//! Checks an optimised program against `../shared`. A compiler's fault can show there and in no debug build.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use crate::process::{Run, command, program, root};

const TESTS: &str = "cargo test --locked --profile optimised --test *";
const PROGRAM: &str = "target/optimised/plumbline";
/// The names of the tests that need the vision model start with this.
const WITH_SIGHT: &str = "the_vision_model";
/// One of those tests has these cases, since the script would count an open question as a wrong verdict.
const BLIND_CASES: &str = "object-blind";

pub fn check() -> Result<()> {
    let cases = root().with_file_name("shared").join("cases");
    if !cases.exists() {
        eprintln!("Skipped: the corpus and the cases, since there is no ../shared.");
        return Ok(());
    }
    // This also builds the program.
    command(&format!("{TESTS} -- --ignored corpus --skip {WITH_SIGHT}")).run()?;
    match program(root().join(PROGRAM)).arg("setup").run() {
        Ok(()) => command(&format!("{TESTS} -- --ignored {WITH_SIGHT}")).run()?,
        Err(error) => eprintln!("Skipped: the tests of the vision model, which cannot be had here: {error:#}"),
    }
    let mut areas: Vec<PathBuf> = fs::read_dir(&cases)?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    areas.retain(|area| area.is_dir() && !area.ends_with(BLIND_CASES));
    areas.sort();
    areas.iter().try_for_each(|area| command("python3").arg(cases.join("run")).arg(PROGRAM).arg(area).run())
}
