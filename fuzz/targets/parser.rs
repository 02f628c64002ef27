//! Any bytes at all give an inspection or an error.

#![no_main]

use plumbline_core::{Input, inspect};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = inspect(Input { name: "fuzz.step", bytes });
});
