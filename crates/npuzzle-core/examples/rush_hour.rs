//! Rush Hour: slide cars along their lanes until the red one reaches the exit on the right.
//!
//! `cargo run --release -p npuzzle-core --example rush_hour`

use npuzzle_core::{Algorithm, Problem, Search, SearchError};

const SIDE: usize = 6;
const MOST_CARS: usize = SIDE * SIDE / 2;

/// How far along its lane each car stands.
type Places = [u8; MOST_CARS];

/// A set of cells, with a bit for each, row by row.
type Cells = u64;

struct Car {
    name: char,
    /// The cells that it covers at each place in its lane.
    cells: Vec<Cells>,
}

struct RushHour {
    /// The red car is first.
    cars: Vec<Car>,
    walls: Cells,
    start: Places,
}

impl RushHour {
    /// Takes 36 cells, row by row: `x` is a wall, a capital is a car, and `A` is the red one.
    fn new(board: &str) -> Self {
        let cells_of = |name| board.match_indices(name).map(|(cell, _)| 1 << cell).sum::<Cells>();
        let (mut cars, mut start) = (Vec::new(), Places::default());
        for name in ('A'..='Z').filter(|&name| board.contains(name)) {
            let cells = cells_of(name);
            let first = cells.trailing_zeros() as usize;
            let is_horizontal = cells & 2 << first != 0;
            let (stride, place) =
                if is_horizontal { (1, first % SIDE) } else { (SIDE, first / SIDE) };
            let places = 0..=SIDE - cells.count_ones() as usize;
            let cells = places.map(|to| cells >> (place * stride) << (to * stride)).collect();
            start[cars.len()] = place as u8;
            cars.push(Car { name, cells });
        }
        Self { cars, walls: cells_of('x'), start }
    }
}

impl Problem for RushHour {
    type State = Places;
    /// A car, and how many cells it goes right or down.
    type Action = (char, i8);
    type Cost = u32;

    fn start(&self) -> Places {
        self.start
    }

    fn is_goal(&self, places: &Places) -> bool {
        usize::from(places[0]) == self.cars[0].cells.len() - 1
    }

    fn successors(&self, places: &Places) -> impl IntoIterator<Item = ((char, i8), Places, u32)> {
        let covered = self.cars.iter().zip(places).map(|(car, &at)| car.cells[usize::from(at)]);
        let occupied = self.walls | covered.sum::<Cells>();
        let mut moves = Vec::with_capacity(16);
        for (number, car) in self.cars.iter().enumerate() {
            let from = usize::from(places[number]);
            let others = occupied & !car.cells[from];
            let is_free = |&to: &usize| car.cells[to] & others == 0;
            let back = (0..from).rev().take_while(is_free);
            let forward = (from + 1..car.cells.len()).take_while(is_free);
            for to in back.chain(forward) {
                let mut next = *places;
                next[number] = to as u8;
                moves.push(((car.name, to as i8 - from as i8), next, 1));
            }
        }
        moves
    }

    fn has_unit_costs(&self) -> bool {
        true
    }
}

fn main() -> Result<(), SearchError> {
    let puzzle = RushHour::new("GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo");
    if let Some(solution) = Search::new(Algorithm::Bfs).run(&puzzle)?.solution() {
        for (car, distance) in solution.actions() {
            print!("{car}{distance:+} ");
        }
        println!("\n{} moves ({})", solution.length(), solution.guarantee());
    }
    Ok(())
}

/// The boards and figures are from Michael Fogleman's database, michaelfogleman.com/rush.
#[test]
fn published_boards_have_their_fewest_moves_and_reachable_states() {
    use npuzzle_core::{Limits, analysis::census};

    for (board, moves, states) in [
        ("ooooooooooooAAoooooooooooooooooooooo", 1, 5),
        ("oooooooooBBBAAoooDoooooDoooooxoooooo", 3, 43),
        ("BBBCCJDDHoIJAAHoIoGoHooxGFFooooooooo", 20, 1431),
        ("IBBMooIJKMCCIJKAANDDLoxNooLFFOxHHooO", 41, 3320),
        ("BBBKLMHCCKLMHoAALMDDJooooIJEEooIFFGG", 49, 24_132),
        ("GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo", 51, 4780),
        ("IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM", 60, 2332),
    ] {
        let puzzle = RushHour::new(board);
        let solution = Search::new(Algorithm::Bfs).run(&puzzle).unwrap().into_solution().unwrap();
        let reachable = census(&puzzle, &Limits::new()).total();
        assert_eq!((solution.length(), reachable), (moves, states), "{board}");
    }
}
