//! Numbers that are joined into groups.

pub struct Groups(Vec<usize>);

impl Groups {
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    /// The least number in the group.
    pub fn leader(&self, mut member: usize) -> usize {
        while self.0[member] != member {
            member = self.0[member];
        }
        member
    }

    /// Joins two if `belong` says so, which is asked only if they are apart. Returns whether they are now together.
    pub fn join_if(&mut self, a: usize, b: usize, belong: impl FnOnce() -> bool) -> bool {
        let (a, b) = (self.leader(a), self.leader(b));
        let are_together = a == b || belong();
        if are_together {
            self.0[a.max(b)] = a.min(b);
        }
        are_together
    }
}
