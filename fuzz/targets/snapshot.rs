//! Any snapshot of an object gives a report or an error.

#![no_main]

use plumbline_core::{Input, Request, grade};
use plumbline_fuzz::{edited, offer};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = grade(&Request { submission: Input { name: "snapshot", bytes }, ..Request::default() });
});

// Half of the edits are to the JSON, and half to any bytes, most of which are in its arrays.
libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    match with_json_edited(&data[..size], seed).filter(|_| seed.is_multiple_of(2)) {
        Some(snapshot) => offer(&snapshot, data, max_size),
        None => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
    }
});

/// A snapshot is a signature, the length of its JSON, the JSON, then arrays.
fn with_json_edited(snapshot: &[u8], seed: u32) -> Option<Vec<u8>> {
    let (signature, rest) = snapshot.split_first_chunk::<8>()?;
    let (length, rest) = rest.split_first_chunk()?;
    let (json, arrays) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    let json = edited(json, seed);
    Some([signature, &(json.len() as u32).to_le_bytes()[..], &json, arrays].concat())
}
