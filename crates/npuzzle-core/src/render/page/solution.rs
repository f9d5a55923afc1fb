//! The solution: played back on a screen, and laid out on paper.

use askama::Template;

use crate::render::draw::Backdrop;
use crate::render::drawing::Drawing;
use crate::render::glyph::{Glyph, Tiling};
use crate::render::language::Language;
use crate::render::map::Map;
use crate::render::picture::Body;
use crate::tiles::{Board, Notation};

/// The most states that are printed, and the most cells or characters of them all.
const MOST_PRINTED: usize = 121;
const BULKIEST_PRINTED: usize = 2_500;

#[derive(Debug, Template)]
#[template(path = "page/solution.html")]
pub(super) struct SolutionSection<'a> {
    language: Language,
    drawing: &'a Drawing,
    /// The label of each move.
    labels: Vec<String>,
}

/// What the moves are played on.
#[derive(Debug)]
enum Playback<'a> {
    /// The start, and the blank's cell in each state.
    Board {
        tiling: Tiling,
        blanks: Vec<usize>,
    },
    Maze(Map<'a>),
    Figures(Vec<Glyph>),
}

impl<'a> SolutionSection<'a> {
    pub fn new(drawing: &'a Drawing) -> Self {
        let moves = drawing.answer().path.iter().skip(1);
        let labels = moves.map(|waypoint| drawing.label(&waypoint.label)).collect();
        Self { language: drawing.language, drawing, labels }
    }

    fn playback(&self) -> Playback<'a> {
        let (drawing, answer) = (self.drawing, self.drawing.answer());
        let later = answer.path.iter().skip(1).map(|waypoint| &waypoint.figure);
        let figures = [&drawing.start].into_iter().chain(later);
        match (&drawing.exploration, &drawing.backdrop) {
            (Some(exploration), _) => Playback::Maze(Map::shaded(exploration, &answer.route)),
            (_, Backdrop::Puzzle(puzzle)) => Playback::Board {
                tiling: Tiling::new(puzzle.board()),
                blanks: figures.filter_map(|figure| figure.as_board().map(Board::blank)).collect(),
            },
            _ => Playback::Figures(figures.map(Glyph::new).collect()),
        }
    }

    /// The moves on one line, as the command prints them.
    fn moves(&self) -> String {
        let language = self.language;
        let (name, separator) = match (&self.drawing.backdrop, self.drawing.notation) {
            (Backdrop::Puzzle(_), Notation::Blank) => (language.blank_moves(), String::new()),
            (Backdrop::Puzzle(_), Notation::Tile) => (language.tile_moves(), String::new()),
            (Backdrop::Puzzle(_), Notation::Numbers) => (language.tile_moves(), " ".to_owned()),
            (Backdrop::Maze(_), _) => (language.move_list(), " ".to_owned()),
            _ => (language.move_list(), language.comma()),
        };
        language.named(name, self.labels.join(&separator))
    }

    /// How to read the moves and the states.
    fn notation(&self) -> Option<String> {
        let language = self.language;
        match (&self.drawing.backdrop, self.drawing.notation) {
            (Backdrop::Puzzle(_), _) if self.labels.is_empty() => None,
            (Backdrop::Puzzle(_), Notation::Blank) => Some(language.blank_notation()),
            (Backdrop::Puzzle(_), Notation::Tile) => Some(language.tile_notation()),
            (Backdrop::Puzzle(_), Notation::Numbers) => Some(language.number_notation()),
            (Backdrop::Maze(_), _) => Some(language.maze_notation()),
            (Backdrop::Missionaries(_), _) => Some(language.missionaries_notation()),
            (Backdrop::Farm, _) => Some(language.farm_notation()),
            (Backdrop::None | Backdrop::StateSpace, _) => None,
        }
    }

    /// The first states of the solution, for paper. A maze has its map instead.
    fn printed(&self) -> Vec<Glyph> {
        if self.drawing.exploration.is_some() {
            return Vec::new();
        }
        let most = (BULKIEST_PRINTED / self.drawing.start.bulk().max(1)).min(MOST_PRINTED);
        let path = self.drawing.answer().path.iter();
        path.take(most).map(|waypoint| Glyph::new(&waypoint.figure)).collect()
    }
}
