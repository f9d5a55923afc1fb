//! Klotski: slide blocks in a tray of 5 by 4 until the large square reaches the middle of the bottom.
//!
//! `cargo run --release -p npuzzle-core --example klotski`

use npuzzle_core::{Algorithm, Problem, Search, SearchError};

/// A set of cells, with a bit for each. A row takes five bits: its four cells, then a wall.
type Cells = u32;
const ROW: u32 = 5;
const TRAY: Cells = 0b01111_01111_01111_01111_01111;

const fn cell(row: u32, column: u32) -> Cells {
    1 << (row * ROW + column)
}

/// The large square, upright block, flat block and small square, each in the top left corner.
/// Multiplying a shape by a set of cells puts a block at each of them.
const SHAPES: [Cells; 4] = [0b00011_00011, 0b00001_00001, 0b00011, 0b00001];

/// For each shape, the top left cells of its blocks. Blocks of one shape are thus interchangeable.
type Corners = [Cells; 4];

const CLASSIC: Corners = [
    cell(0, 1),
    cell(0, 0) | cell(0, 3) | cell(2, 0) | cell(2, 3),
    cell(2, 1),
    cell(3, 1) | cell(3, 2) | cell(4, 0) | cell(4, 3),
];

struct Klotski {
    /// The cells that a block may travel in one move. Two cells are empty, so two is any distance.
    reach: u32,
}

/// Each of `cells` alone.
fn each(cells: Cells) -> impl Iterator<Item = Cells> {
    (0..Cells::BITS).map(|bit| 1 << bit).filter(move |cell| cells & cell != 0)
}

impl Problem for Klotski {
    type State = Corners;
    type Action = ();
    type Cost = u32;

    fn start(&self) -> Corners {
        CLASSIC
    }

    fn is_goal(&self, corners: &Corners) -> bool {
        corners[0] == cell(3, 1)
    }

    fn successors(&self, corners: &Corners) -> impl IntoIterator<Item = ((), Corners, u32)> {
        let occupied: Cells = SHAPES.iter().zip(corners).map(|(shape, at)| shape * at).sum();
        let mut moves = Vec::new();
        for (kind, shape) in SHAPES.into_iter().enumerate() {
            for from in each(corners[kind]) {
                let free = TRAY & !occupied | (shape * from);
                let mut reached = from;
                for _ in 0..self.reach {
                    let beside = reached << 1 | reached >> 1 | reached << ROW | reached >> ROW;
                    reached |=
                        each(beside & free).filter(|to| (shape * to) & !free == 0).sum::<Cells>();
                }
                for to in each(reached & !from) {
                    let mut next = *corners;
                    next[kind] ^= from | to;
                    moves.push(((), next, 1));
                }
            }
        }
        moves
    }

    fn has_unit_costs(&self) -> bool {
        true
    }
}

fn main() -> Result<(), SearchError> {
    for (reach, unit) in [(2, "moves"), (1, "single steps")] {
        if let Some(solution) = Search::new(Algorithm::Bfs).run(&Klotski { reach })?.solution() {
            println!("{} {unit} ({})", solution.length(), solution.guarantee());
        }
    }
    Ok(())
}

#[test]
fn the_classic_start_takes_81_moves_or_116_single_steps() {
    let fewest = |reach| {
        let report = Search::new(Algorithm::Bfs).run(&Klotski { reach }).unwrap();
        report.solution().map(|solution| solution.length())
    };
    assert_eq!((fewest(2), fewest(1)), (Some(81), Some(116)));
}
