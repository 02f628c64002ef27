//! Builds a release archive: the program with all that it would otherwise fetch or build.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::build;
use crate::process::{Run, command};

pub fn build() -> Result<()> {
    command("cargo build --release --locked").run()?;
    build::site()?;
    let name = format!("plumbline-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let (folder, program) = (Path::new("target/archive").join(&name), format!("plumbline{EXE_SUFFIX}"));
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    // The program looks for Three.js and the site beside itself.
    for (from, to) in [
        (&*format!("target/release/{program}"), &*program),
        ("node_modules/three/build/three.core.min.js", "three.core.min.js"),
        ("node_modules/three/LICENSE", "three.LICENSE"),
        ("tasks/examples", "tasks/examples"),
    ] {
        copy(Path::new(from), &folder.join(to))?;
    }
    for path in ["dist", "docs", "spec", "README.md", "CHANGELOG.md", "LICENSE"] {
        copy(Path::new(path), &folder.join(path))?;
    }
    command(&format!("tar -czf {name}.tar.gz {name}")).current_dir("target/archive").run()?;
    println!("target/archive/{name}.tar.gz");
    Ok(())
}

/// Copies a file, or a folder with all that is in it.
fn copy(from: &Path, to: &Path) -> Result<()> {
    if from.is_dir() {
        return fs::read_dir(from)?.try_for_each(|entry| {
            let name = entry?.file_name();
            copy(&from.join(&name), &to.join(&name))
        });
    }
    fs::create_dir_all(to.parent().expect("it is inside the archive"))?;
    fs::copy(from, to).map(drop).with_context(|| format!("cannot copy {}", from.display()))
}
