//! Reads YAML, or JSON, which is part of it. A mistake names its line.
//!
//! `granit-parser` reads the syntax, and this module hands its events to Serde. `serde-saphyr` does both in one call, but
//! adds 170 kB to what a browser downloads. `yaml_serde` is small, but skips merge keys and does not limit nesting.

mod deserialize;
mod scalar;
#[cfg(test)]
mod tests;
mod tree;

use std::fmt;

use serde::de::DeserializeOwned;

use super::File;
use crate::Error;

pub(crate) fn from_yaml<T: DeserializeOwned>(file: &File) -> Result<T, Error> {
    let text = file.text();
    let read = tree::parse(&text).and_then(|root| root.locate(T::deserialize(&root)));
    read.map_err(|mistake| file.error(mistake))
}

/// A line and a column, each counted from 1.
type Place = [u32; 2];

/// It is boxed because every value's `Result` has room for one.
#[derive(Debug)]
struct Mistake(Box<(String, Option<Place>)>);

impl Mistake {
    /// Keeps the innermost place.
    fn at(mut self, place: Place) -> Self {
        self.0.1.get_or_insert(place);
        self
    }
}

impl serde::de::Error for Mistake {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self(Box::new((cause.to_string(), None)))
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &*self.0 {
            (cause, Some([line, column])) => write!(out, "{cause} at line {line}, column {column}"),
            (cause, None) => out.write_str(cause),
        }
    }
}

impl std::error::Error for Mistake {}
