//! Open and closed lists that a user supplies.

use npuzzle_core::lists::{ClosedList, Entry, HashClosed, NodeId, OpenList, Queue};
use npuzzle_core::*;

use super::cost;
use crate::graph::Graph;

#[test]
fn a_closed_list_may_be_an_array() {
    struct Array(Vec<Option<NodeId>>);

    impl ClosedList<usize> for Array {
        fn find_or_insert(
            &mut self,
            cell: &usize,
            fresh: NodeId,
            _: impl FnMut(NodeId) -> bool,
        ) -> Option<NodeId> {
            Some(*self.0[*cell].get_or_insert(fresh)).filter(|&known| known != fresh)
        }

        fn bytes(&self) -> usize {
            size_of_val(&self.0[..])
        }
    }

    let (open, closed) = (Queue::default(), Array(vec![None; 36]));
    let report = Search::new(Algorithm::Bfs).run_with(&Graph::grid(6), open, closed).unwrap();
    assert_eq!(report.statistics().peak_stored, 36);
    assert_eq!(cost(Ok(report)), Some(10));
}

#[test]
fn an_open_list_that_forgets_cannot_prove_there_is_no_solution() {
    struct Latest(Option<Entry<u32>>);

    impl OpenList<u32> for Latest {
        fn push(&mut self, entry: Entry<u32>) {
            self.0 = Some(entry);
        }

        fn pop(&mut self) -> Option<Entry<u32>> {
            self.0.take()
        }
    }

    let graph = Graph::new(&[(0, 1, 1), (0, 2, 1)], 1);
    let report = Search::new(Algorithm::Ucs).run_with(&graph, Latest(None), HashClosed::default());
    assert_eq!(report.unwrap().outcome(), Outcome::Stopped(StopReason::Pruned));
}
