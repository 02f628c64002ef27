//! A set of part files, given loose or in ZIP archives.

use std::borrow::Cow;

use plumbline_report::file_name::unzipped;

use super::file::{Input, file_name, is_zip, zip_members};
use super::format::{has_assembly_extension, has_step_extension, is_step};
use crate::error::Error;

/// Files by name, in order of name.
pub(crate) struct Kit<'a> {
    files: Vec<(String, Cow<'a, [u8]>)>,
}

impl<'a> Kit<'a> {
    pub fn open(inputs: &[Input<'a>]) -> Result<Self, Error> {
        let mut files = Vec::new();
        for &input in inputs {
            if is_zip(input) && !has_assembly_extension(input.name) {
                let members = zip_members(input, |name| has_assembly_extension(name) || name.ends_with(".yaml"))?;
                if members.is_empty() {
                    return Err(Error::new(input.name, "this archive holds no STEP files"));
                }
                files.extend(members.into_iter().map(|(name, bytes)| (name, Cow::Owned(bytes))));
            } else {
                files.push((input.name.to_owned(), Cow::Borrowed(input.bytes)));
            }
        }
        files.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(Self { files })
    }

    pub fn inputs(&self) -> impl Iterator<Item = Input<'_>> {
        self.files.iter().map(|(name, bytes)| Input { name, bytes })
    }

    pub fn step_files(&self) -> Vec<Input<'_>> {
        self.inputs().filter(|file| has_step_extension(file.name) || is_step(file.bytes)).collect()
    }

    /// The file with the name that a path ends in. It may be gzipped, or differ in case as on Windows.
    pub fn find(&self, path: &str) -> Option<Input<'_>> {
        let name = file_name(path);
        let loosely = || self.inputs().find(|file| unzipped(file.name).eq_ignore_ascii_case(name));
        self.inputs().find(|file| file.name == name).or_else(loosely)
    }
}
