//! Batches, boards, redaction and baselines through the command line.

mod batch;
mod corpus;
mod files;
mod gate;
mod imports;
#[cfg(unix)]
mod isolation;
mod layouts;
#[path = "../object/mock.rs"]
mod mock;
mod objects;
mod ranks;
#[cfg(unix)]
mod release;
mod secrecy;
mod settings;
#[cfg(unix)]
mod submissions;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use plumbline_report::board::{Board, Row};
use tempfile::TempDir;

const GOOD: &str = "tasks/examples/practice/good.step";
const FLAWED: &str = "tasks/examples/practice/flawed.step";
const HOUSE: &str = "tasks/examples/corner-house/good.json";

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}

/// A folder for one test, in which its commands run.
struct Bench(TempDir);

impl Bench {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn copy(&self, source: &str, name: &str) {
        self.write(name, fs::read(in_repository(source)).unwrap());
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_plumbline"));
        command.args(line.split(' ')).current_dir(self.0.path()).env("PLUMBLINE_SIGHT", "off");
        command
    }

    fn attempt(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    /// The output of a command that succeeds.
    fn run(&self, line: &str) -> String {
        let output = self.attempt(line);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// The same with its warnings.
    fn log(&self, line: &str) -> String {
        let output = self.attempt(line);
        let log = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.success(), "{line}: {log}");
        log
    }

    /// Each cell of a board, with the number of its runs that loaded and of all its runs.
    fn cells(&self, paths: &str) -> Vec<String> {
        let rows = self.board(paths).cohorts.into_iter().flat_map(|cohort| cohort.rows);
        let mut cells: Vec<_> = rows.map(|row| format!("{} {}", row.cell, row.tally())).collect();
        cells.sort();
        cells
    }

    #[cfg(unix)]
    fn link(&self, target: &str, name: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(self.path(target), self.path(name)).unwrap();
    }

    /// The message of a command that cannot do its work.
    fn refusal(&self, line: &str) -> String {
        let output = self.attempt(line);
        assert_eq!(output.status.code(), Some(2), "{line}");
        String::from_utf8(output.stderr).unwrap()
    }

    fn board(&self, paths: &str) -> Board {
        serde_json::from_str(&self.run(&format!("board {paths} --format json"))).unwrap()
    }

    /// Stands in for the built app, which the browser tests use.
    fn provide_app(&self) {
        self.write("dist/plumbline-results.js", "");
        self.write("dist/results.html", "the results page");
        self.write("dist/results/board.json", "the app's own results");
    }

    /// The path and content of every file under a folder.
    fn tree(&self, folder: &str) -> Vec<(String, Vec<u8>)> {
        let mut entries: Vec<_> = fs::read_dir(self.path(folder)).unwrap().map(|entry| entry.unwrap()).collect();
        entries.sort_by_key(|entry| entry.file_name());
        let files = |entry: &fs::DirEntry| {
            let name = entry.file_name().into_string().unwrap();
            if entry.path().is_file() {
                return vec![(name, fs::read(entry.path()).unwrap())];
            }
            let inner = self.tree(&format!("{folder}/{name}"));
            inner.into_iter().map(|(path, content)| (format!("{name}/{path}"), content)).collect()
        };
        entries.iter().flat_map(files).collect()
    }
}

fn row<'a>(board: &'a Board, cell: &str) -> &'a Row {
    let mut rows = board.cohorts.iter().flat_map(|cohort| &cohort.rows);
    rows.find(|row| row.cell == cell).unwrap_or_else(|| panic!("there is no row {cell}: {board:#?}"))
}
