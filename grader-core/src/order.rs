//! Stable sorting.
//!
//! The standard sort is compiled anew for each place that calls it, which is a tenth of what a browser downloads. So
//! WebAssembly gets a small merge sort. Both are stable, and so give the same order.

use std::cmp::Ordering;

/// The sorts of a slice, by the names that the standard ones have with `sort` for `order`.
pub(crate) trait Order<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn order_by_key<Key: Ord>(&mut self, mut key: impl FnMut(&T) -> Key) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering) {
        cfg_select! {
            target_family = "wasm" => tiny_sort::stable::sort_by(self, compare),
            _ => self.sort_by(compare),
        }
    }
}
