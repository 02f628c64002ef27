//! The object lane through the command line. The first run gets Three.js through npm, as a user's does.

mod bind;
mod binding;
mod corpus;
mod drawing;
mod gltf;
mod kinds;
mod lettering;
mod mock;
mod omission;
mod realm;
mod render;
mod sandbox;
mod sight;
mod tasks;
mod tricks;
mod universal;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

use plumbline_report::{Check, Report, Verdict};
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_plumbline");

/// Where Three.js is, once it has been set up.
static THREE: LazyLock<PathBuf> = LazyLock::new(|| {
    let output = Command::new(PROGRAM).args(["setup", "--no-sight"]).output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    said.trim().split_once(" is at ").unwrap_or_else(|| panic!("{}", stderr(&output))).1.into()
});

/// The program with no vision model, whether or not this machine has one.
fn plumbline() -> Command {
    LazyLock::force(&THREE);
    let mut program = Command::new(PROGRAM);
    program.env("PLUMBLINE_SIGHT", "off");
    program
}

/// The program at a desk, with a cache folder of the desk's own.
fn in_own_cache(desk: &Desk) -> Command {
    let mut program = plumbline();
    program.current_dir(desk.path("")).env("XDG_CACHE_HOME", desk.path("cache")).env("PLUMBLINE_THREE", &*THREE);
    program
}

/// What running a module gives.
fn snapshot(source: &str) -> Vec<u8> {
    let three = plumbline_asset::Three { core: std::fs::read_to_string(&*THREE).unwrap(), ..Default::default() };
    let mut snapshot = Vec::new();
    plumbline_asset::run(source, three, |latest| snapshot = latest.to_vec());
    snapshot
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// A module whose function runs `body`, in which `add` and `box` put named meshes in the group `root`.
fn module(body: &str) -> String {
    format!(
        r#"import * as THREE from "three";
export default function () {{
  const root = new THREE.Group(), PI = Math.PI;
  const add = (name, geometry, look = {{}}) => {{
    const mesh = Object.assign(new THREE.Mesh(geometry, new THREE.MeshPhysicalMaterial(look)), {{ name }});
    return root.add(mesh), mesh;
  }};
  const box = (name, size, at, look) => add(name, new THREE.BoxGeometry(...size).translate(...at), look);
  {body}
  return root;
}}"#
    )
}

/// A folder for one test's files.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        std::fs::write(self.path(name), content).unwrap();
        self.path(name)
    }

    fn run(&self, arguments: &[&str]) -> Output {
        plumbline().args(arguments).current_dir(self.0.path()).output().unwrap()
    }
}

fn report_of(output: &Output) -> Report {
    let report: Report = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{}", stderr(output)));
    assert_eq!(output.status.code(), Some([0, 3, 1][report.verdict as usize]));
    report
}

fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

/// The message of a command that could not do its work.
fn refusal(output: &Output) -> String {
    assert_eq!(output.status.code(), Some(2), "{}", String::from_utf8_lossy(&output.stdout));
    stderr(output)
}

fn grade_file(path: &Path, options: &[&str]) -> Report {
    report_of(&plumbline().arg("grade").arg(path).args(["--format", "json"]).args(options).output().unwrap())
}

fn grade(source: &str) -> Report {
    grade_file(&Desk::new().write("asset.ts", source), &[])
}

/// Grades against a task with the parts `thing` and `stand`, and these checks.
fn grade_with(source: &str, checks: &str) -> Report {
    let desk = Desk::new();
    let task = desk.write("task.yaml", format!("task: test\nparts: {{thing: [], stand: []}}\nchecks: {{{checks}}}\n"));
    grade_file(&desk.write("asset.ts", source), &["--task", task.to_str().unwrap()])
}

fn check<'a>(report: &'a Report, id: &str) -> &'a Check {
    report.checks.iter().find(|check| check.id == id).unwrap_or_else(|| panic!("there is no check {id}"))
}

fn failed(report: &Report) -> Vec<&str> {
    report.checks.iter().filter(|check| check.verdict == Verdict::Fail).map(|check| check.id.as_str()).collect()
}
