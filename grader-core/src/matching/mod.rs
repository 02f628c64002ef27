//! Decides which submitted part stands for which reference part.

pub(crate) mod assignment;
