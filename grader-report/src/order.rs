//! Stable sorting, and ordered maps built without it.
//!
//! The standard sort is compiled anew for each place that calls it, which is a tenth of what a browser downloads. So
//! WebAssembly gets a small merge sort. Both are stable, and so give the same order.

use std::cmp::Ordering;

/// The sorts of a slice, by the names that the standard ones have with `sort` for `order`.
pub trait Order<T> {
    /// Sorts by a comparison.
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// Sorts by a key.
    fn order_by_key<Key: Ord>(&mut self, mut key: impl FnMut(&T) -> Key) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }

    /// Sorts in the natural order.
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

/// `collect` for a `BTreeMap` or a `BTreeSet`, where the standard one brings a sort of its own.
pub trait Gather: Iterator + Sized {
    /// Inserts the items one by one.
    fn gather<Collection: Default + Extend<Self::Item>>(self) -> Collection {
        let mut collection = Collection::default();
        collection.extend(self);
        collection
    }
}

impl<Items: Iterator> Gather for Items {}
