//! Connected groups, by union–find with path halving (Tarjan and van Leeuwen, 1984).

/// A partition of `0..count` into disjoint sets. Each is known by its lowest member, so results keep their order.
#[derive(Debug, Clone)]
pub struct UnionFind {
    parents: Vec<usize>,
}

impl UnionFind {
    /// Everything on its own.
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count).collect() }
    }

    /// The lowest member of the set that holds `member`.
    pub fn find(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    /// Whether two members are in one set.
    pub fn connected(&mut self, a: usize, b: usize) -> bool {
        self.find(a) == self.find(b)
    }

    /// Merges the sets of two members.
    pub fn union(&mut self, a: usize, b: usize) {
        let (a, b) = (self.find(a), self.find(b));
        self.parents[a.max(b)] = a.min(b);
    }

    /// The members of each set in order, with the sets in order of their lowest members.
    pub fn into_sets(mut self) -> Vec<Vec<usize>> {
        let mut sets = vec![Vec::new(); self.parents.len()];
        for member in 0..self.parents.len() {
            sets[self.find(member)].push(member);
        }
        sets.retain(|set| !set.is_empty());
        sets
    }
}
