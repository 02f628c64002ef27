//! Spares small jobs the thread pool.

/// Starting the pool takes about as long as grading a whole house, or as reading and hashing this many bytes.
const LARGE_BYTES: usize = 1 << 20;

/// Runs two steps side by side if they work through many `bytes`, and else one after the other.
pub fn join_if_large<A: Send, B: Send>(
    bytes: usize,
    a: impl FnOnce() -> A + Send,
    b: impl FnOnce() -> B + Send,
) -> (A, B) {
    if bytes < LARGE_BYTES { (a(), b()) } else { rayon::join(a, b) }
}
