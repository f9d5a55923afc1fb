//! Any text is a maze or an error, and A* crosses a maze as cheaply as uniform-cost search.
#![no_main]

use npuzzle_core::maze::{Cell, Grid, Maze, Movement};
use npuzzle_core::{Algorithm, Search};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = text.parse::<Cell>();
    // A Moving AI map marks no start or goal.
    let between_corners = || {
        let grid: Grid = text.parse()?;
        let corner = Cell::new(grid.width() as u32 - 1, grid.height() as u32 - 1);
        Maze::new(&grid, Cell::new(0, 0), corner)
    };
    let Ok(maze) = text.parse::<Maze>().or_else(|_| between_corners()) else { return };
    for movement in [Movement::FourWay, Movement::EightWay] {
        let maze = maze.clone().with_movement(movement);
        let search = |algorithm| Search::new(algorithm).heuristic(movement.distance()).run(&maze);
        let (guided, blind) = (search(Algorithm::AStar).unwrap(), search(Algorithm::Ucs).unwrap());
        assert_eq!(guided.outcome(), blind.outcome());
        if let Some((guided, blind)) = guided.solution().zip(blind.solution()) {
            assert!((guided.cost() - blind.cost()).abs() < 1e-6);
            assert_eq!(maze.draw(guided.states()).lines().count(), maze.grid().height());
        }
    }
});
