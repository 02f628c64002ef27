//! Builds a release archive: the program with all that it would otherwise fetch or build.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::process::{Run, command, program};
use crate::{build, tools};

/// Where each file of Three.js is, and its name beside the program.
pub const THREE_FILES: [(&str, &str); 3] = [
    ("node_modules/three/build/three.core.min.js", "three.core.min.js"),
    ("node_modules/three/build/three.module.min.js", "three.module.min.js"),
    ("node_modules/three/LICENSE", "three.LICENSE"),
];

pub fn build(dist: Option<&Path>) -> Result<()> {
    command("cargo build --release --locked").run()?;
    tools::node_packages()?;
    if dist.is_none() {
        build::site()?;
    }
    let name = format!("plumbline-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let (folder, executable) = (Path::new("target/archive").join(&name), format!("plumbline{EXE_SUFFIX}"));
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    // The program looks for Three.js and the site beside itself.
    copy(&Path::new("target/release").join(&executable), &folder.join(&executable))?;
    copy(dist.unwrap_or(Path::new("dist")), &folder.join("dist"))?;
    for (from, to) in THREE_FILES {
        copy(Path::new(from), &folder.join(to))?;
    }
    for path in ["tasks/examples", "docs", "spec", "README.md", "CHANGELOG.md", "LICENSE"] {
        copy(Path::new(path), &folder.join(path))?;
    }
    check(&folder.join(&executable))?;
    command(&format!("tar -czf {name}.tar.gz {name}")).current_dir("target/archive").run()?;
    println!("target/archive/{name}.tar.gz");
    Ok(())
}

/// The tests run on other builds than this one, so it has to give their reports on every example.
fn check(shipped: &Path) -> Result<()> {
    // The tests take Unix's paths and shell for granted.
    command(if cfg!(windows) { "cargo build --locked" } else { "cargo test --locked" }).run()?;
    for task in fs::read_dir("tasks/examples")? {
        let task = task?;
        let Ok(examples) = fs::read_dir(task.path()) else { continue };
        for example in examples {
            let example = example?.path();
            let grade = |path: &Path| {
                program(path).args(["grade", "--format", "json", "--task"]).arg(task.file_name()).arg(&example).output()
            };
            let (tested, own) = (grade(Path::new("target/debug/plumbline"))?, grade(shipped)?);
            ensure!(own == tested, "the release build grades {} differently", example.display());
        }
    }
    Ok(())
}

/// Copies a file, or a folder with all that is in it.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    if from.is_dir() {
        return fs::read_dir(from)?.try_for_each(|entry| {
            let name = entry?.file_name();
            copy(&from.join(&name), &to.join(&name))
        });
    }
    fs::create_dir_all(to.parent().expect("it is inside a folder"))?;
    fs::copy(from, to).map(drop).with_context(|| format!("cannot copy {}", from.display()))
}
