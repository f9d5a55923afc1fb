//! The passes that a proof makes, and how far each may stray.

/// One depth-first pass.
///
/// The *full* pass at a bound visits every node whose depth plus estimate is within it. Nearly all
/// of those are far from the goal with no moves to spare, whereas along a real solution the spare
/// moves are used up evenly. So each full pass is preceded by *probes*, which keep a share of the
/// root's spare moves in reserve for the rest of the way. They cost little and usually find the
/// solution, which saves the last and largest full pass. It is optimal all the same, because the
/// full pass before it found none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stage {
    /// No solution is shorter than this.
    pub bound: u16,
    /// The share kept in reserve, in hundredths. It is 0 for the full pass.
    pub reserve: u8,
}

pub(crate) fn tune(name: &str, default: &str) -> Vec<u32> {
    std::env::var(name).unwrap_or(default.into()).split(',').map(|x| x.parse().unwrap()).collect()
}
static RESERVES: std::sync::LazyLock<Vec<u32>> =
    std::sync::LazyLock::new(|| tune("RESERVES", "70,40,0"));

/// Within this many moves of the goal, estimates are nearly exact and no reserve is kept.
static NEAR_GOAL: std::sync::LazyLock<u32> = std::sync::LazyLock::new(|| tune("NEAR", "16")[0]);

impl Stage {
    pub fn full(bound: u16) -> Self {
        Self { bound, reserve: 0 }
    }

    pub fn first_probe(bound: u16) -> Self {
        Self { bound, reserve: RESERVES[0] as u8 }
    }

    /// The stage that follows when this one finds nothing.
    pub fn next(self) -> Self {
        match RESERVES.iter().map(|&reserve| reserve as u8).find(|&reserve| reserve < self.reserve)
        {
            Some(reserve) => Self { reserve, ..self },
            // Every solution of a board has the same parity.
            None => Self::first_probe(self.bound + 2),
        }
    }

    /// The greatest estimate allowed at each depth, down to one beyond the bound.
    pub fn ceilings(self, root_estimate: u16) -> Vec<i16> {
        let near_goal = *NEAR_GOAL as i32;
        let bound = i32::from(self.bound);
        let reserve = (bound - i32::from(root_estimate)).max(0) * i32::from(self.reserve);
        let far = (bound - near_goal).max(1);
        let ceiling = |left: i32| left - reserve * (left - near_goal).max(0) / (100 * far);
        (-1..=bound).rev().map(|left| ceiling(left) as i16).collect()
    }
}
