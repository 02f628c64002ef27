//! From a key to a kit, and from a brief to a board, through the command line. Every server is a mock on loopback.

mod agents;
mod authoring;
mod builds;
mod kills;
mod leaks;
mod mock;
mod objects;
mod servers;
mod suites;

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const ONCE: &str = "--out out --suite suite --system-prompt prompt.txt --attempts 1";

fn example(path: &str) -> String {
    std::fs::read_to_string(in_repository(&format!("tasks/examples/{path}"))).unwrap()
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}

/// A folder for one test's files.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// One with a suite of objects in which each brief is its task's name. [`ONCE`] runs it.
    fn with_briefs(tasks: &[&str]) -> Self {
        let desk = Self::new();
        desk.write("prompt.txt", "P\n");
        tasks.iter().for_each(|task| desk.write(&format!("suite/tasks/{task}/prompt.md"), format!("{task}\n")));
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    fn copy(&self, from: &str, name: &str) {
        self.write(name, std::fs::read(in_repository(from)).unwrap());
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// The words of `line` are the arguments. None of the user's keys is passed on.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_plumbline"));
        command.args(line.split(' ')).current_dir(self.0.path()).env("PLUMBLINE_SIGHT", "off");
        command.env_remove("OPENROUTER_API_KEY").env_remove("THREEJSBENCH_ENDPOINT_KEY");
        command
    }

    /// The standard output, then the standard error, of a command that has to exit with this status.
    fn run(&self, status: i32, line: &str) -> String {
        finish(status, &mut self.command(line))
    }

    /// The cohorts of the board of a folder of runs.
    fn board(&self, runs: &str) -> Vec<Value> {
        self.run(0, &format!("batch {runs} --out graded"));
        self.run(0, "board graded --format json --out board.json");
        self.json("board.json")["cohorts"].as_array().unwrap().clone()
    }
}

fn finish(status: i32, command: &mut Command) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{command:?}\n{text}");
    text
}

#[track_caller]
fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "{wanted:?} is not in:\n{text}");
}
