//! Sliding puzzles, drawn and reported in one call.

use super::{Drawing, Overview, Recording};
use crate::analysis::{Comparison, Table};
use crate::run::{Guarantee, Outcome};
use crate::search::{Algorithm, Search};
use crate::tiles::{HeuristicName, NamedSearch, Puzzle, Report, Solver};

/// The nodes times cells that A* may spend on a board before the solver takes over.
const ILLUSTRATION_EFFORT: u64 = 2_000_000;
/// The nodes drawn of a comparison's example.
const EXAMPLE_NODES: usize = 200;
/// With fewer optimal lengths than this among the boards, a chart of them would show no trend.
const FEWEST_CHARTED_DEPTHS: usize = 4;
/// The longest solution whose boards are then charted in their place.
const DEEPEST_CHARTED: usize = 200;

impl Solver {
    /// Solves `puzzle`, and draws the first `most_nodes` nodes of A* with Manhattan distance on it.
    /// It needs the `render` feature.
    ///
    /// The solver's own engines cannot be watched. If A* finishes quickly its answer stands, and
    /// otherwise the solver finds one and the drawing says so.
    ///
    /// ```
    /// use npuzzle_core::tiles::{Goal, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::new("1 2 3/4 0 6/7 5 8".parse()?, Goal::Last);
    /// let (report, drawing) = Solver::new().illustrate(&puzzle, 200);
    /// assert_eq!(report.lower_bound(), 2);
    /// assert!(drawing.svg().contains("A* search: 1 2 3/4 0 6/7 5 8, with manhattan"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn illustrate(&self, puzzle: &Puzzle, most_nodes: usize) -> (Report, Drawing) {
        let nodes = ILLUSTRATION_EFFORT / puzzle.size().cells() as u64;
        let limits = self.limits.clone().nodes(nodes.min(self.limits.nodes.unwrap_or(nodes)));
        let search = Search::new(Algorithm::AStar).limits(limits);
        let mut recording = Recording::new(puzzle, &search, most_nodes);
        let watched = NamedSearch::new(search).run_observed(puzzle, &mut recording).ok();
        let finished = watched.filter(|report| !matches!(report.outcome(), Outcome::Stopped(_)));
        let note = finished
            .is_none()
            .then_some("A* was stopped early. The result and its counts are the default solver's.");
        let report = finished.unwrap_or_else(|| self.solve(puzzle));
        let drawing = recording.finish(&report).heuristic(HeuristicName::Manhattan);
        (report, note.into_iter().fold(drawing, Drawing::note))
    }
}

impl Comparison<'_, Puzzle> {
    /// The [page](Overview::html) of a `table` from this comparison, ending with `example` as
    /// `solver` [illustrates](Solver::illustrate) it. It needs the `render` feature.
    ///
    /// If the table's boards have too few depths for a chart, the comparison is run again on the
    /// boards along the example's solution.
    ///
    /// ```
    /// use npuzzle_core::analysis::Comparison;
    /// use npuzzle_core::tiles::{Goal, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::new("1 2 3/4 0 6/7 5 8".parse()?, Goal::Last);
    /// let comparison = Comparison::standard();
    /// let table = comparison.run([puzzle.clone()]);
    /// assert!(comparison.page(&table, &puzzle, &Solver::new()).contains("Nodes against depth"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn page(&self, table: &Table, example: &Puzzle, solver: &Solver) -> String {
        let (report, drawing) = solver.illustrate(example, EXAMPLE_NODES);
        let overview = Overview::new(table).example(&drawing);
        let has_trend = table.rows.iter().any(|row| row.by_depth.len() >= FEWEST_CHARTED_DEPTHS);
        let solution = report.solution().filter(|found| found.length() <= DEEPEST_CHARTED);
        let Some(solution) = solution.filter(|_| !has_trend) else { return overview.html() };

        let to_goal = |board| Puzzle::between(board, example.goal().clone()).ok();
        let boards: Vec<_> = solution.states().collect();
        let paths = (0..boards.len()).rev().map(|first| boards[first..].to_vec());
        let on_the_way = paths.filter_map(|path| Some((to_goal(path[0].clone())?, path)));
        let charted = match solution.guarantee() {
            Guarantee::Optimal => self.run_known(on_the_way),
            _ => self.run(on_the_way.map(|(puzzle, _)| puzzle)),
        };
        let note = "The charts come from the boards along the solution below, one at each depth.";
        overview.charts(&charted).note(note).html()
    }
}
