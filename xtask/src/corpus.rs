//! Checks an optimised program against `../shared`. A compiler's fault can show there and in no debug build.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use crate::process::{Run, command, root};

/// The areas of `../shared/cases` that the product does not meet yet.
#[rustfmt::skip]
const TO_DO: &[&str] = &[
    "object-blind",
];

pub fn check() -> Result<()> {
    let cases = root().with_file_name("shared").join("cases");
    if !cases.exists() {
        eprintln!("Skipped: the corpus and the cases, since there is no ../shared.");
        return Ok(());
    }
    // This also builds the program.
    command("cargo test --locked --profile optimised --test * -- --ignored corpus").run()?;
    let mut areas: Vec<PathBuf> = fs::read_dir(&cases)?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    areas.retain(|area| area.is_dir() && !TO_DO.iter().any(|name| area.ends_with(name)));
    areas.sort();
    for area in areas {
        command("python3").arg(cases.join("run")).arg("target/optimised/plumbline").arg(area).run()?;
    }
    TO_DO.iter().for_each(|area| eprintln!("Skipped: cases/{area}, which is still to do."));
    Ok(())
}
