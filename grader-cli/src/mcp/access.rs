//! What the tools may read: files under the server's folders, except held-out keys.

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use plumbline_core::Task;
use plumbline_core::authoring::{hashes, official_keys};

use crate::files::{self, Loaded, TASK_FILE};

/// The search for task files stops after this many folders, the shallowest first.
const MAX_SEARCHED: usize = 2000;

pub struct Access {
    pub folders: Vec<PathBuf>,
    /// The SHA-256 of each secret key.
    sealed: BTreeSet<String>,
}

impl Access {
    pub fn new(folders: &[PathBuf]) -> Result<Self> {
        let open = |folder: &PathBuf| {
            let real = folder.canonicalize().ok().filter(|real| real.is_dir());
            real.with_context(|| format!("{}: this is not a folder", folder.display()))
        };
        let mut folders = folders.iter().map(open).collect::<Result<Vec<_>>>()?;
        if folders.is_empty() {
            let here = open(&".".into())?;
            // Some hosts start their servers there.
            let home = dirs::home_dir().and_then(|home| home.canonicalize().ok()).unwrap_or_default();
            ensure!(here.parent().is_some() && !home.starts_with(&here), "name the folders that the tools may read");
            folders.push(here);
        }
        let mut access = Self { folders, sealed: official_keys().into_iter().collect() };
        access.seal_keys_of_tasks_within();
        Ok(access)
    }

    /// A held-out task that lies in the folders is protected even if nobody names it.
    fn seal_keys_of_tasks_within(&mut self) {
        let mut waiting = VecDeque::from(self.folders.clone());
        for _ in 0..MAX_SEARCHED {
            let Some(folder) = waiting.pop_front() else { return };
            if let Ok(task) = self.read(&folder.join(TASK_FILE)) {
                self.seal_key_of(&task);
            }
            waiting.extend(files::list(&folder).into_iter().flatten().filter(|it| it.is_dir() && !it.is_symlink()));
        }
    }

    /// Seals the key of a task file, and says so, if the task is held out.
    pub fn seal_key_of(&mut self, task: &Loaded) -> bool {
        let key = Task::open(&[task.input()]).ok().flatten().map(|task| task.header.key);
        let pin = key.filter(|key| key.file.is_none()).and_then(|key| key.sha256);
        self.sealed.extend(pin.as_ref().map(|pin| pin.to_ascii_lowercase()));
        pin.is_some()
    }

    pub fn seal(&mut self, key: &Loaded) {
        self.sealed.extend(hashes(key.input()));
    }

    pub fn is_sealed(&self, file: &Loaded) -> bool {
        hashes(file.input()).iter().any(|hash| self.sealed.contains(hash))
    }

    /// The real path of a file or folder. The refusal is the same whether or not something outside exists.
    pub fn resolve(&self, path: &Path) -> Result<PathBuf> {
        let mut real = self.folders.iter().filter_map(|folder| folder.join(path).canonicalize().ok());
        let allowed =
            real.find(|real| self.folders.iter().any(|it| real.starts_with(it)) && (real.is_file() || real.is_dir()));
        allowed.with_context(|| format!("{}: there is no such file under the server's folders", path.display()))
    }

    pub fn read(&self, path: &Path) -> Result<Loaded> {
        let file = Loaded::read(&self.resolve(path)?)?;
        self.admit(&file)?;
        Ok(file)
    }

    /// Refuses a file that was reached through a link to somewhere else, or that is a secret key under any name.
    pub fn admit(&self, file: &Loaded) -> Result<()> {
        file.path().map(|path| self.resolve(&path)).transpose()?;
        ensure!(!self.is_sealed(file), "{}: this is the answer key of a held-out task", file.name);
        Ok(())
    }
}
