//! Parallel work. Results keep their order, so the number of threads changes nothing but the time.
//!
//! WebAssembly has one thread. Each job works on the budget of the grade that started it.

use std::sync::OnceLock;

/// Starting the pool takes about as long as grading a whole house, or as reading and hashing this many bytes.
const LARGE_BYTES: usize = 1 << 20;

/// Runs two steps side by side.
pub(crate) fn join<A: Send, B: Send>(a: impl FnOnce() -> A + Send, b: impl FnOnce() -> B + Send) -> (A, B) {
    cfg_select! {
        target_family = "wasm" => (a(), b()),
        _ => {
            let budget = crate::budget::Budget::current();
            rayon::join(|| budget.charge(a), || budget.charge(b))
        }
    }
}

/// Runs two steps side by side if they work through many `bytes`, and else one after the other.
pub fn join_if_large<A: Send, B: Send>(
    bytes: usize,
    a: impl FnOnce() -> A + Send,
    b: impl FnOnce() -> B + Send,
) -> (A, B) {
    if bytes < LARGE_BYTES { (a(), b()) } else { join(a, b) }
}

/// Works on each item as a job of its own, since their costs differ widely.
pub(crate) fn map<T: Send, U: Send>(items: impl IntoIterator<Item = T>, work: impl Fn(T) -> U + Send + Sync) -> Vec<U> {
    cfg_select! {
        target_family = "wasm" => items.into_iter().map(work).collect(),
        _ => {
            use rayon::prelude::*;
            let budget = crate::budget::Budget::current();
            Vec::from_iter(items).into_par_iter().with_max_len(1).map(|item| budget.charge(|| work(item))).collect()
        }
    }
}

/// [`map`] for work that gives any number of results.
pub(crate) fn flat_map<T: Send, U: Send, Results: IntoIterator<Item = U>>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> Results + Send + Sync,
) -> Vec<U> {
    map(items, |item| Vec::from_iter(work(item))).into_iter().flatten().collect()
}

/// The value in a slot, made if need be.
///
/// Two threads may both make it. Waiting instead could deadlock, since a thread that is making it also takes on other
/// grades from the pool.
pub(crate) fn recall<T, E>(slot: &OnceLock<T>, make: impl FnOnce() -> Result<T, E>) -> Result<&T, E> {
    match slot.get() {
        Some(known) => Ok(known),
        None => make().map(|made| slot.get_or_init(|| made)),
    }
}

/// [`recall`] for a value that can always be made.
pub(crate) fn remember<T>(slot: &OnceLock<T>, make: impl FnOnce() -> T) -> &T {
    let Ok(value) = recall(slot, || Ok::<_, std::convert::Infallible>(make()));
    value
}
