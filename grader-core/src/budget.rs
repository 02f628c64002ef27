//! One budget of work and memory for a whole grade. It is counted and not timed, so a file fares the same everywhere.
//!
//! Whatever a small file can ask for in great quantity calls [`spend`] or [`hold`] first, and gives up if that says no.
//! Its result is then wrong, and never used: [`Allowance::cover`] returns an error instead. Costs are only ever added,
//! so whether they pass a limit does not depend on the order in which threads add them.

use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use plumbline_report::number::grouped;
use rustc_hash::FxHashSet;

/// A step is the test of one box in a search tree, and other work is weighed against that.
const BASE_STEPS: u64 = 1_500_000_000;
const STEPS_PER_INPUT_BYTE: u64 = 100;
const BASE_BYTES: u64 = 1 << 30;
const BYTES_PER_INPUT_BYTE: u64 = 4;

/// A thread adds its costs to the common total once it has this much.
const BATCH: u64 = 1 << 16;

/// The error of work that has given up. [`Allowance::cover`] puts a better one in its place.
pub(crate) const SPENT: &str = "the budget is spent";

const STEPS: usize = 0;
const BYTES: usize = 1;

/// The most that one grade may cost.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Allowance {
    pub steps: u64,
    pub bytes: u64,
}

struct Ledger {
    limits: [u64; 2],
    totals: [AtomicU64; 2],
    used: Mutex<FxHashSet<usize>>,
}

/// The budget that a thread is working on, to be handed to another.
#[derive(Clone, Default)]
pub(crate) struct Budget(Option<Arc<Ledger>>);

thread_local! {
    static CURRENT: RefCell<Budget> = const { RefCell::new(Budget(None)) };
    /// What this thread has not yet added to the totals.
    static PENDING: [Cell<u64>; 2] = const { [Cell::new(0), Cell::new(0)] };
    static IS_SPENT: Cell<bool> = const { Cell::new(false) };
}

impl Allowance {
    /// For inputs of so many bytes, unpacked.
    pub fn for_input(bytes: usize) -> Self {
        Self {
            steps: BASE_STEPS + STEPS_PER_INPUT_BYTE * bytes as u64,
            bytes: BASE_BYTES + BYTES_PER_INPUT_BYTE * bytes as u64,
        }
    }

    /// The result of some work, or why it cost too much.
    pub fn cover<T>(self, work: impl FnOnce() -> T) -> Result<T, String> {
        let limits = [self.steps, self.bytes];
        let ledger = Arc::new(Ledger { limits, totals: Default::default(), used: Mutex::default() });
        let result = Budget(Some(ledger.clone())).charge(work);
        if std::env::var_os("BUDGET").is_some() {
            eprintln!("BUDGET {:?}", ledger.totals);
        }
        // Which limit is passed first can depend on the threads, so the message names both.
        let excess = || {
            format!(
                "it takes more than the limit of {} million steps or {} MiB for files of its size: \
                 too much lies in one place, or is too finely detailed",
                grouped(self.steps as f64 / 1e6, 0),
                grouped((self.bytes >> 20) as f64, 0)
            )
        };
        if ledger.is_spent() { Err(excess()) } else { Ok(result) }
    }
}

impl Ledger {
    fn is_spent(&self) -> bool {
        self.totals.iter().zip(self.limits).any(|(total, limit)| total.load(Ordering::Relaxed) > limit)
    }
}

impl Budget {
    #[cfg(not(target_family = "wasm"))]
    pub fn current() -> Self {
        CURRENT.with_borrow(Self::clone)
    }

    /// Does some work on this budget.
    pub fn charge<T>(&self, work: impl FnOnce() -> T) -> T {
        /// Goes back to the earlier budget, also after a panic.
        struct Restore(Budget);
        impl Drop for Restore {
            fn drop(&mut self) {
                switch_to(std::mem::take(&mut self.0));
            }
        }
        let _earlier = Restore(switch_to(self.clone()));
        work()
    }
}

fn switch_to(budget: Budget) -> Budget {
    settle();
    IS_SPENT.set(budget.0.as_ref().is_some_and(|ledger| ledger.is_spent()));
    CURRENT.replace(budget)
}

/// Adds this thread's costs to the totals, and learns what the others have added.
#[cold]
fn settle() {
    let costs = PENDING.with(|pending| pending.each_ref().map(Cell::take));
    CURRENT.with_borrow(|budget| {
        let Some(ledger) = &budget.0 else { return };
        for (total, cost) in ledger.totals.iter().zip(costs).filter(|(_, cost)| *cost > 0) {
            total.fetch_add(cost, Ordering::Relaxed);
        }
        IS_SPENT.set(ledger.is_spent());
    });
}

#[inline]
fn add(kind: usize, cost: u64) -> bool {
    if PENDING.with(|pending| pending[kind].replace(pending[kind].get() + cost)) + cost >= BATCH {
        settle();
    }
    is_left()
}

/// Whether work may go on.
#[inline]
pub(crate) fn is_left() -> bool {
    !IS_SPENT.get()
}

/// Counts `count` operations of so many steps each, and says whether work may go on.
#[inline]
pub(crate) fn spend(count: usize, steps_each: u64) -> bool {
    add(STEPS, count as u64 * steps_each)
}

/// Counts the memory for `count` things, and says whether work may go on. Sizes are stated, since wasm's are smaller.
#[inline]
pub(crate) fn hold(count: usize, bytes_each: u64) -> bool {
    add(BYTES, count as u64 * bytes_each)
}

/// Spends all that is left.
pub(crate) fn exhaust() {
    spend(usize::from(is_left()), 1 << 44);
}

/// Whether this grade has not used the thing with this id before. It then pays for it, whichever grade made it.
pub(crate) fn is_first_use(id: usize) -> bool {
    let is_new = |ledger: &Ledger| ledger.used.lock().expect("nothing panics with the lock").insert(id);
    CURRENT.with_borrow(|budget| budget.0.as_deref().is_some_and(is_new))
}

/// Does work whose result later grades share. It has to be whole, and to cost each of them the same.
pub(crate) fn exempt<T>(work: impl FnOnce() -> T) -> T {
    Budget::default().charge(work)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::threads;

    #[test]
    fn the_total_decides_however_it_is_spread_over_threads() {
        let work = || threads::map(0..1000, |_| threads::join(|| spend(100, 7), || exempt(|| spend(1, 1 << 20))));
        assert!(Allowance { steps: 700_000, bytes: 0 }.cover(work).is_ok());
        assert!(Allowance { steps: 699_999, bytes: 0 }.cover(work).is_err());
        assert!(is_left());
    }

    #[test]
    fn endless_work_is_told_to_stop_and_a_shared_thing_counts_once() {
        assert!(Allowance { steps: 0, bytes: 1 << 20 }.cover(|| while hold(1, 8) {}).is_err());
        assert_eq!(Allowance::for_input(0).cover(|| [1, 2, 1].map(is_first_use)).unwrap(), [true, true, false]);
    }
}
