//! The thirteen checks that every object gets.

pub mod counts;
pub mod facing;
pub mod flicker;
pub mod module;
pub mod repeatable;
pub mod support;
