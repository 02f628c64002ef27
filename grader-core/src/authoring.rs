//! What the author of a task needs from its answer key: its parts without their poses, and submissions with known
//! defects. Also the checks that keep a key secret.

use plumbline_report::Lane;
use serde_json::Value;

pub use crate::assembly::authoring::features::{Cylinder, Features, Flat, features};
pub use crate::assembly::authoring::{Disassembly, KitPart, leaks};
use crate::error::Error;
pub use crate::house::authoring::{Furnishing, HouseKey};
use crate::input::{File, Input, OFFICIAL_KEYS, Task, sha256, zip_members};
pub use crate::trial::{Expect, Trial};

/// An answer key, taken apart.
pub enum AnswerKey {
    /// A STEP file or placement list.
    Assembly(Disassembly),
    /// A Pascal scene or layout.
    House(Box<HouseKey>),
}

impl AnswerKey {
    /// Reads a key. `kit` has the parts of one that is a placement list; `task` gives labels and limits.
    ///
    /// # Errors
    /// When any of it cannot be read, since a key has to be exact.
    pub fn read(key: Input, kit: &[Input], task: Option<&Task>) -> Result<Self, Error> {
        let file = File::open(key)?;
        if file.format().lane() == Some(Lane::House) {
            HouseKey::read(&file, task).map(Box::new).map(Self::House)
        } else {
            Disassembly::read(&file, kit, task).map(Self::Assembly)
        }
    }

    /// Its lane.
    pub fn lane(&self) -> Lane {
        match self {
            Self::Assembly(_) => Lane::Assembly,
            Self::House(_) => Lane::House,
        }
    }

    /// The key rebuilt, then with parts moved, turned and removed, then as a heap.
    pub fn trials(&self) -> Vec<Trial> {
        match self {
            Self::Assembly(assembly) => assembly.trials(),
            Self::House(house) => house.trials(),
        }
    }
}

/// A task file that names no key, as JSON, so that only the checks that need none run.
///
/// # Errors
/// When the task file is not a mapping.
pub fn without_key(task: &Task) -> Result<String, Error> {
    let mut rules: serde_json::Map<String, Value> = task.rules()?;
    rules.remove("key");
    Ok(Value::Object(rules).to_string())
}

/// The SHA-256 of a file's content once it is unpacked, and of its bytes as given. A task may pin either.
pub fn hashes(file: Input) -> Vec<String> {
    let unpacked = File::open(file).ok().filter(|open| open.content.as_ptr() != file.bytes.as_ptr());
    unpacked.map(|open| sha256(&open.content)).into_iter().chain([sha256(file.bytes)]).collect()
}

/// The hashes of the keys that are secret whatever the task: MARB's.
pub fn official_keys() -> Vec<String> {
    OFFICIAL_KEYS.map(str::to_owned).into()
}

/// The name, without folders, and content of each file in a ZIP archive.
///
/// # Errors
/// When it is damaged or past the limit on size.
pub fn unzip(archive: Input) -> Result<Vec<(String, Vec<u8>)>, Error> {
    zip_members(archive, |_| true)
}

/// A ZIP archive with no dates in it, so that equal files give equal bytes. No two may have one name.
pub fn zip(files: &[(String, Vec<u8>)]) -> Vec<u8> {
    let write = || -> zip::result::ZipResult<_> {
        let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        let options = zip::write::SimpleFileOptions::default().last_modified_time(zip::DateTime::default());
        for (name, content) in files {
            archive.start_file(name, options.system(zip::System::Unix))?;
            std::io::Write::write_all(&mut archive, content)?;
        }
        archive.finish()
    };
    write().expect("the names differ, and memory takes any write").into_inner()
}
