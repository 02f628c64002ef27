//! The standing of an answer key: whether it is official, and whether it is secret.

use plumbline_report::{Inputs, Key};

use super::file::{File, Input, file_name, sha256};
use super::job::Job;
use super::kit::Kit;
use crate::error::Error;

/// The SHA-256 of MARB's two gated answer keys: M3-CRETE, then PH-1.
pub(crate) const OFFICIAL_KEYS: [&str; 2] = [
    "b64d77a24e1339a4842d117fa877be84d97724f55a7636a0d9ba9e4f443dae57",
    "46eadaf7b20e791ba71752ac42f2ab1ef79ce04df99ddfb0a2fd2a97a2bd7c88",
];

impl Job<'_> {
    /// The name of a held-out task, and the hash that it pins.
    fn pin(&self) -> Option<(&str, &str)> {
        let header = &self.task.as_ref()?.header;
        Some((&header.task, header.key.sha256.as_deref().filter(|_| header.key.file.is_none())?))
    }

    /// A held-out task is secret with any reference or none: a key that was saved again has another hash and the same
    /// poses, and so has a good submission.
    pub fn key(&self, reference_sha256: Option<&str>) -> Option<Key> {
        let official = self.reference_is_among(reference_sha256, &OFFICIAL_KEYS);
        let held_out = official || self.pin().is_some();
        (self.reference.is_some() || held_out).then_some(Key { official, held_out })
    }

    /// Says so when the reference is an official key, or is not the one that the task pins.
    pub fn key_note(&self, inputs: &Inputs) -> Option<String> {
        if inputs.key.as_ref()?.official {
            return Some("The reference is MARB's official key.".to_owned());
        }
        let ((task, pin), reference) = self.pin().zip(inputs.reference.as_ref())?;
        let note = format!(
            "The reference is not the key that task {task} pins, so this grade does not compare with grades against that key."
        );
        (!self.reference_is_among(Some(&reference.sha256), &[pin])).then_some(note)
    }

    /// A hash may be of the reference as it was supplied, or unpacked.
    fn reference_is_among(&self, supplied_sha256: Option<&str>, hashes: &[&str]) -> bool {
        let is_among = |own: &str| hashes.iter().any(|hash| own.eq_ignore_ascii_case(hash));
        let packed = self.reference.as_ref().filter(|file| file.content.as_ptr() != file.input.bytes.as_ptr());
        supplied_sha256.is_some_and(is_among) || packed.is_some_and(|file| is_among(&sha256(&file.content)))
    }

    /// Refuses a submission that names the key as a part, under any name, packing or line ends.
    ///
    /// `lacking` gives the paths of the files that a submission names and some kit does not have.
    pub fn refuse_key_as_part(&self, lacking: fn(Input, &[Input]) -> Vec<Vec<String>>) -> Result<(), Error> {
        let Some(key) = self.reference.as_ref().filter(|_| !self.kit.is_empty()) else { return Ok(()) };
        let submission = Input { bytes: &self.submission.content, ..self.submission.input };
        if lacking(submission, &[]).is_empty() {
            return Ok(());
        }
        let is_key = |part: &Input| File::open(*part).is_ok_and(|part| printed(&part).eq(printed(key)));
        let kit = Kit::open(self.kit)?;
        let (keys, parts): (Vec<_>, Vec<_>) = kit.inputs().partition(is_key);
        if keys.is_empty() {
            return Ok(());
        }
        let paths = lacking(submission, &parts).concat();
        match paths.iter().find(|path| kit.find(path).is_some_and(|part| is_key(&part))) {
            Some(path) => Err(self.submission.error(format!("its part {} is the answer key", file_name(path)))),
            None => Ok(()),
        }
    }
}

fn printed<'a>(file: &'a File) -> impl Iterator<Item = &'a u8> {
    file.content.iter().filter(|byte| byte.is_ascii_graphic())
}
