//! The vision model as the core's eye. A text is embedded once, and then kept in the cache folder.

pub mod weights;

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::Result;
use plumbline_core::inquiry::Eye;
use plumbline_core::render::Image;
use plumbline_core::sha256;
use plumbline_sight::{Embedding, FILES, Sight};

use crate::files;

/// A folder in which to keep the embeddings of pictures too, for those who tune tasks on many assets.
const PICTURE_CACHE: &str = "PLUMBLINE_PICTURE_CACHE";

/// The model in a folder. It is loaded when it is first asked, since most work is no object.
pub struct LocalEye {
    folder: PathBuf,
}

impl LocalEye {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// The folder that the user names, unless that is `off`, or else the cache if `setup` has filled it.
    pub fn find(named: Option<&Path>) -> Option<Self> {
        let folder = match named {
            Some(named) => Some(named.to_owned()).filter(|_| named != "off"),
            None => weights::cache().ok().filter(|_| weights::is_installed()),
        };
        folder.map(Self::new)
    }

    /// A process grades with one model, whatever number of tasks and threads it has.
    fn sight(&self) -> Result<&'static Sight> {
        static LOADED: Mutex<Option<&Sight>> = Mutex::new(None);
        if let Ok(Some(sight)) = LOADED.lock().as_deref() {
            return Ok(sight);
        }
        let [weights, vocabulary] =
            FILES.map(|file| weights::open(&self.folder, &file).map(|it| &**Box::leak(Box::new(it))));
        let sight: &Sight = Box::leak(Box::new(Sight::new(weights?, vocabulary?.into())?));
        Ok(LOADED.lock().map_or(sight, |mut loaded| *loaded.insert(sight)))
    }

    pub fn text(&self, text: &str) -> Result<Embedding> {
        let folder = weights::cache().ok().map(|cache| cache.join("texts"));
        remembered(folder, text.as_bytes(), || Ok(self.sight()?.text(text)?))
    }

    fn score(&self, picture: &Image, texts: &[&str]) -> Result<Vec<f32>> {
        let (sight, folder) = (self.sight()?, std::env::var_os(PICTURE_CACHE).map(PathBuf::from));
        let picture = remembered(folder, picture.pixels.as_flattened(), || Ok(sight.picture(&picture.pixels)?))?;
        texts.iter().map(|text| Ok(sight.logit(&picture, &self.text(text)?))).collect()
    }
}

impl Eye for LocalEye {
    fn logits(&self, picture: &Image, texts: &[&str]) -> Result<Vec<f32>, String> {
        self.score(picture, texts).map_err(|error| format!("{error:#}"))
    }
}

/// The embedding of some content, from a folder if it is there.
fn remembered(folder: Option<PathBuf>, content: &[u8], embed: impl FnOnce() -> Result<Embedding>) -> Result<Embedding> {
    let Some(path) = folder.map(|folder| folder.join(sha256(content))) else { return embed() };
    if let Some(known) = std::fs::read(&path).ok().and_then(|bytes| Embedding::from_bytes(&bytes)) {
        return Ok(known);
    }
    let embedding = embed()?;
    // A folder that cannot be written costs only time.
    drop(files::replace(&path, &embedding.to_bytes(), files::PUBLIC));
    Ok(embedding)
}
