//! Turns the bytes of users' files into geometry.

mod file;
pub(crate) mod pascal;

pub(crate) use file::{File, from_yaml};
