//! What a caller hands to the grader.

use plumbline_report::FileDigest;
use sha2::{Digest, Sha256};

/// A file: its name without any folder, and its bytes, which may be gzipped.
#[derive(Debug, Clone, Copy, Default)]
pub struct Input<'a> {
    /// The name that messages and the report use.
    pub name: &'a str,
    /// The content.
    pub bytes: &'a [u8],
}

impl Input<'_> {
    /// Its text, unpacked and decoded as that of every input is.
    ///
    /// # Errors
    /// When its compression is damaged.
    pub fn text(&self) -> Result<String, crate::Error> {
        Ok(crate::import::File::open(*self)?.text().into_owned())
    }

    /// Its content as YAML.
    ///
    /// # Errors
    /// When it is not YAML of that type.
    pub fn yaml<T: serde::de::DeserializeOwned>(&self) -> Result<T, crate::Error> {
        crate::import::from_yaml(&crate::import::File::open(*self)?)
    }

    pub(crate) fn digest(&self, known: Option<&str>) -> FileDigest {
        FileDigest { name: self.name.to_owned(), sha256: known.map_or_else(|| sha256(self.bytes), str::to_owned) }
    }
}

/// The SHA-256 of some bytes, in lower-case hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// One grading job. The lane follows from the submission.
#[derive(Debug, Clone, Default)]
pub struct Request<'a> {
    /// The work to grade.
    pub submission: Input<'a>,
    /// The answer key. It takes the place of one that the task includes.
    pub reference: Option<Input<'a>>,
    /// The task file, followed by the files that it names. Empty for no task.
    pub task: Vec<Input<'a>>,
    /// Part files, or ZIP archives of them.
    pub kit: Vec<Input<'a>>,
    /// MARB's assembly spec, which gives its gates their expected counts.
    pub spec: Option<Input<'a>>,
    /// What running the submission gave, if [`asset_source`](crate::asset_source) says that it is a Three.js module.
    pub snapshot: Option<&'a [u8]>,
    /// Which of an object's meshes are which parts of its task.
    pub bindings: Option<Input<'a>>,
    /// Which scores to compute.
    pub profile: Profile,
    /// The [`sha256`] of the submission, if the caller has it. In WebAssembly, hashing is half the work of a grade.
    pub submission_sha256: Option<&'a str>,
    /// The same for `reference`.
    pub reference_sha256: Option<&'a str>,
    /// Shared by the requests of a batch, so that their reference is read once.
    pub memo: Option<&'a crate::Memo>,
}

/// Which scores to compute.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Profile {
    /// Plumbline's own metrics, which decide the verdict, beside the published ones.
    #[default]
    Exact,
    /// Only the published method, whose gates decide the verdict.
    Marb,
}
