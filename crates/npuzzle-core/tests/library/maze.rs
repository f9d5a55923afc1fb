//! Mazes, and the files that hold them.

mod formats;

use std::num::NonZeroU8;

use npuzzle_core::analysis::audit;
use npuzzle_core::maze::{Cell, Distance, End, Grid, Maze, MazeError, Movement, Scenario, Terrain};
use npuzzle_core::{Algorithm, Guarantee, Limits, Outcome, Problem, ReportFor, Search};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const WALLED: &str = "#####\n#S# G\n#    \n#####\n";
const MAP: &str = "type octile\nheight 3\nwidth 5\nmap\n.T.WW\n.S.WW\nG@O..\n";

fn solve(maze: &Maze) -> ReportFor<Maze> {
    Search::new(Algorithm::AStar).heuristic(maze.movement().distance()).run(maze).unwrap()
}

fn cost(maze: &Maze) -> Option<f64> {
    solve(maze).solution().map(|solution| solution.cost())
}

fn refusal(text: &str) -> String {
    text.parse::<Maze>().unwrap_err().to_string()
}

fn open_maze(width: u32, height: u32) -> Maze {
    let grid = Grid::from_fn(width as usize, height as usize, |_| Terrain::Floor).unwrap();
    Maze::new(&grid, Cell::new(0, 0), Cell::new(width - 1, height - 1)).unwrap()
}

#[test]
fn the_path_is_drawn_on_the_maze() {
    let maze: Maze = "#A#B\n#   ".parse().unwrap();
    assert_eq!(maze.draw(solve(&maze).solution().unwrap().states()), "#S#G\n#***\n");
    assert_eq!(maze.draw([Cell::new(4, 0)]), "#S#G\n#   \n");
}

#[test]
fn a_text_maze_reads_the_same_however_it_was_saved() {
    let dotted = WALLED.replace(' ', ".");
    let spread: String = dotted.chars().flat_map(|cell| [cell, ' ']).collect();
    for text in [
        WALLED.replace('\n', "\r\n"),
        WALLED.replace('\n', "\r"),
        WALLED.replace('\n', "\n\n"),
        WALLED.replace('\n', "\t\n"),
        WALLED.replace("#    ", "#"),
        WALLED.replace("#    ", "#        "),
        WALLED.replace(' ', "\u{a0}").replace('#', "█"),
        WALLED.replace('S', "a").replace('G', "E"),
        format!("\u{feff}\n{WALLED} \n\n"),
        WALLED.trim_end().to_owned(),
        format!("  {}", dotted.replace('\n', "  \n  ")),
        spread.replace("\n ", "\n"),
        dotted,
    ] {
        assert_eq!(text.parse::<Maze>(), WALLED.parse(), "{text:?}");
    }
}

#[test]
fn spaces_that_fill_the_rectangle_are_floor() {
    for text in ["S#E\n   \n", "   \nS#E", "S \n# \nE ", " S\n #\n E"] {
        assert_eq!(cost(&text.parse().unwrap()), Some(4.0), "{text:?}");
    }
}

#[test]
fn a_refusal_names_its_cause() {
    for (text, message) in [
        (" \n\n", "the maze is empty"),
        ("#.G", "the maze has no start"),
        ("#.S", "the maze has no goal"),
        ("S.G\n.AS", "the maze has more than one start: at 0,0 and at 1,1"),
        ("\nS.G\n.x.", "line 3, column 2: unexpected 'x'"),
        ("S\t#G", "line 1, column 2: unexpected '\\t'"),
        ("S #\n\n# E", "line 2 is blank"),
        (&MAP.replace("G@O..\n", ""), "the map has 2 rows, but its height is 3"),
        (&MAP.replace(".S.WW", ".S."), "line 6 has 3 cells, but the map's width is 5"),
        (&MAP.replace('T', "#"), "line 5, column 2: unexpected '#'"),
        (&MAP.replace("width 5\n", ""), "line 3: expected the header"),
        (&MAP.replace("octile", "hexagonal"), "line 1: expected the header"),
        ("type octile\nheight 3", "line 3: expected the header"),
    ] {
        assert!(refusal(text).starts_with(message), "{text:?}: {}", refusal(text));
    }
}

#[test]
fn the_ends_must_be_open_cells() {
    let (grid, open) = (WALLED.parse().unwrap(), Cell::new(1, 1));
    let wall = Cell::new(0, 0);
    assert_eq!(Maze::new(&grid, wall, open), Err(MazeError::InWall(End::Start, wall)));
    let outside = Maze::new(&grid, open, "(5, 1)".parse().unwrap()).unwrap_err();
    assert_eq!(outside.to_string(), "the goal 5,1 is outside the maze, which runs from 0,0 to 4,3");
}

#[test]
fn a_size_past_the_limit_is_refused() {
    let claimed = "type octile\nheight 4000000000\nwidth 4000000000\nmap\n.";
    let ragged = "#".repeat(5000) + &"\n#".repeat(5000);
    for text in [claimed, &ragged] {
        assert!(matches!(text.parse::<Grid>(), Err(MazeError::TooLarge { .. })));
    }
}

#[test]
fn maps_keep_ground_and_water_apart() {
    let grid: Grid = MAP.parse().unwrap();
    let between = |from: &str, to: &str| {
        let maze = Maze::new(&grid, from.parse().unwrap(), to.parse().unwrap()).unwrap();
        cost(&maze.with_movement(Movement::EightWay))
    };
    assert_eq!(between("0,2", "2,0"), Some(4.0), "over the swamp, cutting no corner");
    assert!((between("3,0", "4,1").unwrap() - 2f64.sqrt()).abs() < 2e-11);
    assert_eq!(between("2,1", "3,2"), None);
    assert_eq!(format!("\u{feff}{}", MAP.replace('\n', " \r\n\r\n")).parse(), Ok(grid));
}

#[test]
fn scenarios_outlive_a_bad_line() {
    let text = "version 1.0\r\n0\tmy maps/a.map\t5\t3\t0\t2\t2\t0\t4\r\n\r\n0 a.map 5 3 0 2 2 0\n0 a.map 3 5 0 2 2 0 4";
    let grid = MAP.parse().unwrap();
    let mazes = Scenario::parse_all(text).unwrap().map(|scenario| scenario?.maze(&grid));
    let [good, short, other] = mazes.collect::<Vec<_>>().try_into().unwrap();
    assert_eq!(cost(&good.unwrap()), Some(4.0));
    assert!(matches!(short, Err(MazeError::Malformed { line: 4, .. })));
    assert_eq!(other, Err(MazeError::OtherMap { scenario: (3, 5), grid: (5, 3) }));
    for text in ["", "version 1\n", "version 2\n0 a.map 5 3 0 2 2 0 4", MAP] {
        assert!(Scenario::parse_all(text).is_err(), "{text:?}");
    }
}

#[test]
fn a_scenario_for_a_map_of_another_name_must_cost_what_it_says() {
    let grid = MAP.parse().unwrap();
    let pose = |map: &str, cost: u32| {
        let text = format!("version 1\n0 {map} 5 3 0 2 2 0 {cost}");
        let scenario = Scenario::parse_all(&text).unwrap().next().unwrap().unwrap();
        scenario.maze_on(&grid, "here/lake.map", &Limits::new()).err()
    };
    assert_eq!(pose("maps\\Lake.map", 9), None);
    assert_eq!(pose("renamed.map", 4), None);
    assert_eq!(pose("pond.map", 9), Some(MazeError::OtherMapName("pond.map".into())));
}

#[test]
fn the_nearest_goal_is_the_cheapest_to_reach() {
    let maze: Maze = "G#S..G\n....##".parse().unwrap();
    assert_eq!(maze.goal_cells(), [Cell::new(0, 0), Cell::new(5, 0)]);
    assert_eq!(maze.draw(solve(&maze).solution().unwrap().states()), "G#S**G\n    ##\n");
    assert_eq!(Maze::nearest(maze.grid(), maze.start(), []), Err(MazeError::Unmarked(End::Goal)));
}

#[test]
fn diagonal_paths_tie_exactly() {
    // Any 20 of the 50 steps may be the diagonal ones.
    let maze = open_maze(51, 21).with_movement(Movement::EightWay);
    let optima = Search::new(Algorithm::AStar).heuristic(Distance::Octile).count(&maze).unwrap();
    assert_eq!(optima.count(), 47_129_212_243_960);
    assert_eq!(solve(&maze).statistics().expanded, 50);
}

#[test]
fn manhattan_proves_nothing_with_diagonals() {
    let maze = open_maze(4, 4).with_movement(Movement::EightWay);
    let report = Search::new(Algorithm::AStar).heuristic(Distance::Manhattan).run(&maze).unwrap();
    assert_eq!(report.solution().unwrap().guarantee(), Guarantee::Unproven);
}

#[test]
fn a_winding_path_may_be_very_long() {
    let is_wall = |Cell { x, y }| y % 2 == 1 && x != if y % 4 == 1 { 599 } else { 0 };
    let grid =
        Grid::from_fn(600, 601, |cell| if is_wall(cell) { Terrain::Wall } else { Terrain::Floor });
    let maze = Maze::new(&grid.unwrap(), Cell::new(0, 0), Cell::new(599, 600)).unwrap();
    assert_eq!(cost(&maze), Some(301.0 * 599.0 + 600.0));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_searches_agree(cells in "[.#]{0,6}(\n[.][.#]?[.]{1,3}[.#]{0,3}){1,8}", diagonal: bool) {
        let movement = if diagonal { Movement::EightWay } else { Movement::FourWay };
        let maze = format!("S{cells}G").parse::<Maze>().unwrap().with_movement(movement);
        for algorithm in [Algorithm::Ucs, Algorithm::Bidirectional] {
            let report = Search::new(algorithm).run(&maze).unwrap();
            prop_assert_eq!(report.solution().map(|solution| solution.cost()), cost(&maze));
            prop_assert!(!matches!(report.outcome(), Outcome::Stopped(_)));
        }
        let audit = audit(&maze, &movement.distance(), &Limits::new()).unwrap();
        prop_assert!(audit.counterexamples().is_empty());
    }

    #[test]
    fn the_searches_agree_on_costs_and_goals(
        // A cost of 0 is a wall.
        costs in prop::collection::vec(0..4_u8, 30 * 12),
        goals in prop::collection::vec((15..30_u32, 0..12_u32), 1..150),
        diagonal: bool,
    ) {
        let at = |cell: Cell| NonZeroU8::new(costs[(cell.y * 30 + cell.x) as usize]);
        let start = Cell::new(0, 5);
        let goals: Vec<_> = goals.into_iter().map(|(x, y)| Cell::new(x, y)).collect();
        let is_open = |cell| at(cell).is_some() || cell == start || goals.contains(&cell);
        let terrain = |cell| if is_open(cell) { Terrain::Floor } else { Terrain::Wall };
        let grid = Grid::from_fn(30, 12, terrain).unwrap();
        let grid = grid.with_costs(|cell| at(cell).unwrap_or(NonZeroU8::MIN));
        let movement = if diagonal { Movement::EightWay } else { Movement::FourWay };
        let maze = Maze::nearest(&grid, start, goals).unwrap().with_movement(movement);
        let least = cost(&maze);
        for algorithm in [Algorithm::Ucs, Algorithm::Bidirectional, Algorithm::Bae] {
            let report = Search::new(algorithm).heuristic(movement.distance()).run(&maze).unwrap();
            prop_assert_eq!(report.solution().map(|solution| solution.cost()), least);
        }
        prop_assert_eq!(maze.clone().pruned() == maze, least.is_some());
        let audit = audit(&maze, &movement.distance(), &Limits::new()).unwrap();
        prop_assert!(audit.counterexamples().is_empty());
    }

    #[test]
    fn any_text_is_read_or_refused(text in "(type octile\nheight 2\nwidth 2\nmap\n)?[ .#SG█\t\r\n\u{a0}é]{0,12}") {
        if let Ok(maze) = text.parse::<Maze>() {
            prop_assert_eq!(maze.grid().terrain(maze.start()), Some(Terrain::Floor));
        }
    }
}
