//! The tables of a named heuristic, kept from one search to the next.

use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use super::NamedSearchError;
use super::named::{HeuristicName, NamedHeuristic};
use crate::run::Budget;
use crate::system::threads::lock;
use crate::tiles::puzzle::{Board, Size};
use crate::tiles::tables::TableError;

/// How often a call that waits for another's tables looks at its own limits.
const LIMIT_CHECK_INTERVAL: Duration = Duration::from_millis(1);

/// One heuristic's tables, for the goals met so far of the latest size. Tables depend only on the
/// goal's blank, so they are few.
#[derive(Debug, Default)]
pub(super) struct HeuristicCache {
    contents: Mutex<Contents>,
    build_ended: Condvar,
}

#[derive(Debug, Default)]
struct Contents {
    ready: Vec<(Size, NamedHeuristic)>,
    is_building: bool,
}

/// The right to build, which one call has at a time so that no table is built twice.
struct Turn<'a>(&'a HeuristicCache);

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        lock(&self.0.contents).is_building = false;
        self.0.build_ended.notify_all();
    }
}

impl HeuristicCache {
    /// The heuristic toward `goal`. It builds tables, or waits for another call that is building
    /// some, only within `budget`.
    pub fn get(
        &self,
        name: HeuristicName,
        goal: &Board,
        budget: &Budget,
    ) -> Result<NamedHeuristic, NamedSearchError> {
        if !name.has_tables() {
            return NamedHeuristic::new(name, goal, budget);
        }
        let mut contents = lock(&self.contents);
        loop {
            if let Some(ready) = contents.ready.iter().find_map(|(_, known)| known.for_goal(goal)) {
                return Ok(ready);
            }
            if !contents.is_building {
                break;
            }
            budget.check_clock().map_err(TableError::Stopped)?;
            let woken = self.build_ended.wait_timeout(contents, LIMIT_CHECK_INTERVAL);
            contents = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
        contents.is_building = true;
        drop(contents);
        let _turn = Turn(self);
        let heuristic = NamedHeuristic::new(name, goal, budget)?;
        let mut contents = lock(&self.contents);
        contents.ready.retain(|(size, _)| *size == goal.size());
        contents.ready.push((goal.size(), heuristic.clone()));
        Ok(heuristic)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::{Cancel, Limits, StopReason};

    #[test]
    fn a_call_waits_for_another_s_tables_only_within_its_own_limits() {
        let cache = HeuristicCache::default();
        let get = |goal: &str, limits: Limits| {
            let found =
                cache.get(HeuristicName::Pdb, &goal.parse().unwrap(), &Budget::start(&limits));
            match found {
                Ok(_) => None,
                Err(NamedSearchError::Tables(TableError::Stopped(reason))) => Some(reason),
                Err(error) => panic!("{error}"),
            }
        };
        assert_eq!(get("123/456/780", Limits::new()), None);

        lock(&cache.contents).is_building = true;
        let turn = Turn(&cache);
        let cancel = Cancel::new();
        cancel.cancel();
        let brief = Limits::new().time(Duration::from_millis(5));
        assert_eq!(get("123/804/765", brief.clone()), Some(StopReason::Time));
        assert_eq!(get("123/804/765", Limits::new().cancel(&cancel)), Some(StopReason::Cancelled));
        assert_eq!(get("012/345/678", brief), None, "the same tables serve every corner");
        std::thread::scope(|scope| {
            let patient = scope.spawn(|| get("123/804/765", Limits::new()));
            drop(turn);
            assert_eq!(patient.join().unwrap(), None);
        });
    }
}
