//! Any geometry gives a report or an error. Edits keep the syntax whole, so that they reach the mesher and the checks.

#![no_main]

use plumbline_core::{Input, Request, grade};
use plumbline_fuzz::{edited, offer};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = Input { name: "fuzz.step", bytes };
    let _ = grade(&Request { submission: file, reference: Some(file), ..Request::default() });
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    offer(&edited(&data[..size], seed), data, max_size)
});
