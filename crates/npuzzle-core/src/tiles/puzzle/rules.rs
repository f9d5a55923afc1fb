//! The rules of play: the metric, tiles that are alike, and goals for some tiles.

use super::{Board, BoardError, Metric, Puzzle};

impl Puzzle {
    /// The same puzzle, with its moves counted in `metric`.
    ///
    /// ```
    /// use npuzzle_core::tiles::{Goal, Metric, Move, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::new("1 2 3/4 5 6/0 7 8".parse()?, Goal::Last).with_metric(Metric::Multi);
    /// let solution = Solver::new().solve(&puzzle).into_solution().unwrap();
    /// assert_eq!((solution.length(), solution.steps()), (1, vec![Move::Right; 2]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// What counts as one move.
    #[inline]
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// The same puzzle, in which only `tiles` must reach their places in the goal. The others are
    /// *free* to end anywhere, and so is the blank unless 0 is listed.
    ///
    /// ```
    /// use npuzzle_core::tiles::{Goal, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::new("1 2 0/8 7 3/6 5 4".parse()?, Goal::Last).only([1, 2, 3])?;
    /// assert_eq!(Solver::new().solve(&puzzle).solution().map(|found| found.length()), Some(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the board has no such tile.
    pub fn only(self, tiles: impl IntoIterator<Item = u16>) -> Result<Self, BoardError> {
        let mut free = vec![true; self.homes.len()];
        for tile in tiles {
            let home = self.homes.get(usize::from(tile));
            if home.is_none_or(|&home| self.goal.tiles()[usize::from(home)] != tile) {
                return Err(BoardError::NoSuchTile { tile });
            }
            free[usize::from(tile)] = false;
        }
        let puzzle = Self { free, ..self };
        // Whatever is alone in being free has only its own cell left.
        let has_choice = puzzle.free_cells().count() > 1;
        Ok(if has_choice { puzzle } else { Self { free: Vec::new(), ..puzzle } })
    }

    /// Whether `tile`, or the blank if it is 0, may end anywhere.
    #[inline]
    pub fn is_free(&self, tile: u16) -> bool {
        self.free.get(usize::from(tile)) == Some(&true)
    }

    /// Whether the rules are the usual ones: single moves, each number once from 0 up, and a place
    /// for every tile.
    #[inline]
    pub fn has_usual_rules(&self) -> bool {
        self.metric == Metric::Single && self.has_usual_goal()
    }

    /// The same goal and rules, from another board.
    ///
    /// # Errors
    /// If its size or its tiles are not the goal's.
    pub fn with_board(&self, board: Board) -> Result<Self, BoardError> {
        let between = Self::between(board, self.goal.clone())?;
        Ok(Self { order: self.order, metric: self.metric, free: self.free.clone(), ..between })
    }

    /// Whether the boards are permutations, of which one alone meets the goal.
    #[inline]
    pub(crate) fn has_usual_goal(&self) -> bool {
        self.is_permutation && self.free.is_empty()
    }

    /// Whether another tile has the same number.
    #[inline]
    pub(crate) fn is_alike(&self, tile: u16) -> bool {
        self.alike.get(usize::from(tile)) == Some(&true)
    }

    /// Whether a board that meets the goal can have `tile` in `cell`, as far as that cell goes.
    #[inline]
    pub(crate) fn suits(&self, cell: usize, tile: u16) -> bool {
        let due = self.goal.tiles()[cell];
        tile == due || self.is_free(due)
    }

    /// Whether `other` differs at most in its start.
    pub(crate) fn has_goal_and_rules_of(&self, other: &Self) -> bool {
        (&self.goal, self.metric, &self.free) == (&other.goal, other.metric, &other.free)
    }

    /// The least length, from `least` up, that parity allows a solution. Single moves to a given
    /// cell of the blank have the parity of its distance.
    pub(crate) fn possible_length(&self, least: usize) -> usize {
        let way_home = self.size().distance(self.start.blank(), self.home(0));
        let has_parity = self.metric == Metric::Single && !self.is_free(0);
        least + if has_parity { (least ^ way_home) % 2 } else { 0 }
    }

    /// The goal, with the blank in one of its [final cells](Self::final_blanks).
    pub(crate) fn goal_with_blank_in(&self, cell: usize) -> Board {
        let mut goal = self.goal.clone();
        goal.move_blank_to(cell);
        goal
    }

    /// The cells that the goal leaves to the free tiles and to a free blank.
    pub(crate) fn free_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.size().cells()).filter(|&cell| self.is_free(self.goal.tiles()[cell]))
    }

    /// The cells in which the blank may end.
    pub(crate) fn final_blanks(&self) -> Vec<usize> {
        if self.is_free(0) { self.free_cells().collect() } else { vec![self.home(0)] }
    }

    /// The puzzle with the same solutions that has the fewest boards: free tiles are made alike.
    /// The *kinds* of tile are numbered from 1, in the order in which the goal has them.
    pub(crate) fn reduced(&self) -> Self {
        let mut kinds = vec![0; self.homes.len()];
        let (mut free, mut free_kind) = (vec![self.is_free(0)], None);
        for &tile in self.goal.tiles() {
            if tile != 0 && kinds[usize::from(tile)] == 0 {
                let next = free.len() as u16;
                let kind = if self.is_free(tile) { *free_kind.get_or_insert(next) } else { next };
                free.extend((kind == next).then_some(self.is_free(tile)));
                kinds[usize::from(tile)] = kind;
            }
        }
        let [start, goal] = [&self.start, &self.goal].map(|board| {
            let tiles = board.tiles().iter().map(|&tile| kinds[usize::from(tile)]);
            Board::from_permutation(board.size(), tiles)
        });
        let free = if self.free.is_empty() { Vec::new() } else { free };
        Self { order: self.order, metric: self.metric, free, ..Self::unchecked(start, goal) }
    }
}
