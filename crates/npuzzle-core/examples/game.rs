//! The core of a game: it shuffles to a difficulty, and fetches hints without holding up a frame.
//!
//! `cargo run --release --example game -- [easy|medium|hard]`

use std::error::Error;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;
use std::time::Duration;

use npuzzle_core::tiles::{
    Board, BoardsAtDistance, Goal, Guide, Hint, Puzzle, RandomBoards, Solver,
};

const FRAME: Duration = Duration::from_millis(16);
const THINKING_TIME: Duration = Duration::from_millis(50);
/// A real game would take this from the clock.
const SEED: u64 = 2;

fn main() -> Result<(), Box<dyn Error>> {
    let difficulty = std::env::args().nth(1).unwrap_or_else(|| "easy".into());
    // One thread, so that the other cores are left to the game.
    let solver = Solver::new().threads(1);
    let mut board = shuffle(&difficulty, &solver)?;
    println!("{board}");

    let (questions, hints) = spawn_guide(solver);
    questions.send(board.clone())?;
    for frame in 0.. {
        match hints.try_recv() {
            Ok(Hint::Slide { direction, moves_left, .. }) => {
                let tile = board.slide(direction).ok_or("a hint is a legal move")?;
                println!("frame {frame}: {moves_left} to go, slide {tile}");
                questions.send(board.clone())?;
            }
            Ok(Hint::Solved) => break,
            Ok(other) => return Err(format!("no hint: {other:?}").into()),
            // Here a game would read its input and draw.
            Err(TryRecvError::Empty) => thread::sleep(FRAME),
            Err(error) => return Err(error.into()),
        }
    }
    println!("{board}");
    Ok(())
}

/// A board at an exact number of moves from the goal, or for `hard` a uniformly random one.
fn shuffle(difficulty: &str, solver: &Solver) -> Result<Board, Box<dyn Error>> {
    let (size, distance) = match difficulty {
        "easy" => ("3x3", Some(12)),
        "medium" => ("4x4", Some(30)),
        "hard" => ("6x6", None),
        _ => return Err("the difficulty is easy, medium or hard".into()),
    };
    let goal = Goal::Last.board(size.parse()?);
    let board = match distance {
        Some(moves) => BoardsAtDistance::new(&goal, moves, SEED, solver)?.next().transpose()?,
        None => RandomBoards::new(&goal, SEED).next(),
    };
    Ok(board.ok_or("no such board")?)
}

/// Starts a thread that answers each board with a hint, and ends when the game hangs up.
fn spawn_guide(solver: Solver) -> (Sender<Board>, Receiver<Hint>) {
    let ((questions, boards), (answers, hints)) = (mpsc::channel(), mpsc::channel());
    thread::spawn(move || {
        // One guide serves the whole game, which keeps its hints from going round in circles.
        let mut guide = Guide::new(solver);
        let mut hint = |board| guide.hint(&Puzzle::new(board, Goal::Last), THINKING_TIME);
        boards.iter().try_for_each(|board| answers.send(hint(board)))
    });
    (questions, hints)
}
