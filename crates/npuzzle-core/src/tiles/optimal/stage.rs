//! The passes that a proof makes, and how far each may stray.

/// A probe releases one spare move in this many.
const PACE: u16 = 4;
/// Each probe releases its moves this much earlier than the last.
const WIDENING: u16 = 4;

/// One depth-first pass.
///
/// The *full* pass at a bound visits every node whose depth plus estimate is within it. Nearly all
/// of those have used up their spare moves far from the goal, whereas a real solution tends to use
/// them at a steady pace. So the full pass is preceded by *probes*, which hold spare moves back and
/// release them at that pace. Probes are small and usually find the solution, which saves the last
/// and largest pass. It is optimal all the same, because the full pass before it found none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "long-proofs", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Stage {
    /// No solution is shorter than this.
    pub bound: u16,
    /// The depth from which nothing is held back. It is 0 for the full pass.
    pub released: u16,
}

impl Stage {
    pub fn full(bound: u16) -> Self {
        Self { bound, released: 0 }
    }

    /// The narrowest probe, which holds back all that a root with this estimate can spare.
    pub fn first_probe(bound: u16, estimate: u16) -> Self {
        Self { bound, released: (bound.saturating_sub(estimate) * PACE).min(bound) }
    }

    /// The next probe, a few times as large as this one.
    pub fn widened(self) -> Self {
        Self { released: self.released.saturating_sub(WIDENING), ..self }
    }

    pub fn is_full(self) -> bool {
        self.released == 0
    }

    /// The greatest estimate allowed at each depth, down to one beyond the bound.
    pub fn ceilings(self) -> Vec<i16> {
        let held_back = |depth| self.released.saturating_sub(depth).div_ceil(PACE);
        (0..=self.bound + 1)
            .map(|depth| self.bound as i16 - (depth + held_back(depth)) as i16)
            .collect()
    }
}
