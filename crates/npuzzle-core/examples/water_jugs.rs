//! A problem of your own: measure four litres with jugs that hold five and three.
//!
//! `cargo run -p npuzzle-core --example water_jugs`

use npuzzle_core::{Algorithm, Problem, Search, SearchError};

struct Jugs {
    capacities: [u32; 2],
    wanted: u32,
}

impl Problem for Jugs {
    /// The litres in each jug.
    type State = [u32; 2];
    type Action = &'static str;
    type Cost = u32;

    fn start(&self) -> [u32; 2] {
        [0, 0]
    }

    fn is_goal(&self, litres: &[u32; 2]) -> bool {
        litres.contains(&self.wanted)
    }

    fn successors(
        &self,
        &[large, small]: &[u32; 2],
    ) -> impl IntoIterator<Item = (&'static str, [u32; 2], u32)> {
        let [large_capacity, small_capacity] = self.capacities;
        let into_small = large.min(small_capacity - small);
        let into_large = small.min(large_capacity - large);
        [
            ("fill the large jug", [large_capacity, small], 1),
            ("fill the small jug", [large, small_capacity], 1),
            ("empty the large jug", [0, small], 1),
            ("empty the small jug", [large, 0], 1),
            ("pour large into small", [large - into_small, small + into_small], 1),
            ("pour small into large", [large + into_large, small - into_large], 1),
        ]
    }

    /// This lets breadth-first search call its solution optimal.
    fn has_unit_costs(&self) -> bool {
        true
    }
}

fn main() -> Result<(), SearchError> {
    let report = Search::new(Algorithm::Bfs).run(&Jugs { capacities: [5, 3], wanted: 4 })?;
    let Some(solution) = report.solution() else {
        println!("It cannot be done.");
        return Ok(());
    };
    for (action, litres) in solution.actions().iter().zip(solution.states().skip(1)) {
        println!("{action:22} {litres:?}");
    }
    println!("{} steps ({})", solution.length(), solution.guarantee());
    Ok(())
}

#[test]
fn four_litres_take_six_steps_and_even_jugs_measure_nothing_odd() {
    let steps = |capacities, wanted| {
        let report = Search::new(Algorithm::Bfs).run(&Jugs { capacities, wanted }).unwrap();
        report.solution().map(|solution| solution.length())
    };
    assert_eq!((steps([5, 3], 4), steps([6, 4], 3)), (Some(6), None));
}
