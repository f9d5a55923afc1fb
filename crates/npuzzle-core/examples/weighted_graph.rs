//! A problem of your own with float costs: the shortest route on a small road map.
//!
//! `cargo run -p npuzzle-core --example weighted_graph`

use npuzzle_core::{Algorithm, Problem, Search, SearchError, from_fn};

/// Each place, with its position on the map in kilometres.
const PLACES: [(&str, f64, f64); 5] = [
    ("harbour", 0.0, 0.0),
    ("market", 2.0, 1.0),
    ("mill", 3.0, -1.5),
    ("bridge", 4.5, 0.5),
    ("castle", 6.0, 0.0),
];

/// The places that each road joins, and its length.
const ROADS: [(usize, usize, f64); 6] =
    [(0, 1, 2.4), (0, 2, 3.6), (1, 2, 2.9), (1, 3, 2.7), (2, 4, 4.8), (3, 4, 1.7)];

struct Journey {
    from: usize,
    to: usize,
}

impl Problem for Journey {
    type State = usize;
    type Action = ();
    type Cost = f64;

    fn start(&self) -> usize {
        self.from
    }

    fn is_goal(&self, place: &usize) -> bool {
        *place == self.to
    }

    fn successors(&self, place: &usize) -> impl IntoIterator<Item = ((), usize, f64)> {
        let both_ways = ROADS
            .iter()
            .flat_map(|&(one, other, length)| [(one, other, length), (other, one, length)]);
        both_ways.filter(|road| road.0 == *place).map(|(_, to, length)| ((), to, length))
    }
}

fn main() -> Result<(), SearchError> {
    let journey = Journey { from: 0, to: 4 };
    let (_, east, north) = PLACES[journey.to];
    // No road is shorter than the straight line, so this never overestimates.
    let straight_line =
        from_fn(|&place: &usize| (PLACES[place].1 - east).hypot(PLACES[place].2 - north));
    for algorithm in [Algorithm::AStar, Algorithm::Greedy] {
        let report = Search::new(algorithm).heuristic(straight_line.admissible()).run(&journey)?;
        if let Some(route) = report.solution() {
            let places: Vec<_> = route.states().map(|place| PLACES[place].0).collect();
            println!(
                "{algorithm}: {}, {:.1} km, {}",
                places.join(" > "),
                route.cost(),
                route.guarantee()
            );
        }
    }
    Ok(())
}
