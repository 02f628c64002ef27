//! Any Pascal scene gives a report or an error, against itself as the key.

#![no_main]

use plumbline_core::{Input, Request, grade};
use plumbline_fuzz::{edited, offer};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = Input { name: "scene.json", bytes };
    let _ = grade(&Request { submission: file, reference: Some(file), ..Request::default() });
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    offer(&edited(&data[..size], seed), data, max_size)
});
