//! Which things are linked to which, directly or through others (union–find).

/// A partition of `0..count`. Each group is known by its lowest member.
#[derive(Debug, Clone)]
pub struct Groups {
    parents: Vec<usize>,
}

impl Groups {
    /// Everything on its own.
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count).collect() }
    }

    /// The lowest member of the group that holds `member`.
    pub fn leader(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    /// Whether two members are in one group.
    pub fn linked(&mut self, a: usize, b: usize) -> bool {
        self.leader(a) == self.leader(b)
    }

    /// Merges the groups of two members.
    pub fn link(&mut self, a: usize, b: usize) {
        let (a, b) = (self.leader(a), self.leader(b));
        self.parents[a.max(b)] = a.min(b);
    }

    /// The members of each group in order, with the groups in order of their lowest members.
    pub fn into_lists(mut self) -> Vec<Vec<usize>> {
        let mut lists = vec![Vec::new(); self.parents.len()];
        for member in 0..self.parents.len() {
            lists[self.leader(member)].push(member);
        }
        lists.retain(|list| !list.is_empty());
        lists
    }
}
