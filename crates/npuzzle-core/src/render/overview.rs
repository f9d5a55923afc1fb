//! A comparison, for people to read.

use std::fmt::Display;

use super::drawing::Drawing;
use super::figure::{label, printable};
use super::language::Language;
use super::numbers::{grouped, number};
use super::{verdict, words};
use crate::analysis::{Row, Table};

/// A comparison's [`Table`] as cells of text, as CSV, or as a page with charts.
///
/// ```
/// use npuzzle_core::analysis::Comparison;
/// use npuzzle_core::render::Overview;
/// use npuzzle_core::river::WolfGoatCabbage;
/// use npuzzle_core::{Algorithm, Search};
///
/// let table = Comparison::new().row("none", Search::new(Algorithm::Bfs)).run([WolfGoatCabbage]);
/// let overview = Overview::new(&table);
/// assert_eq!(overview.cells()[1][..5], ["bfs", "", "1 of 1", "7", "yes"]);
/// assert!(overview.csv().starts_with("algorithm,heuristic,"));
/// assert!(overview.html().contains("<table"));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Overview<'a> {
    pub(super) table: &'a Table,
    pub(super) charted: &'a Table,
    pub(super) example: Option<&'a Drawing>,
    pub(super) notes: Vec<String>,
    pub(super) language: Language,
}

impl<'a> Overview<'a> {
    /// The overview of `table`.
    pub fn new(table: &'a Table) -> Self {
        Self {
            table,
            charted: table,
            example: None,
            notes: Vec::new(),
            language: Language::default(),
        }
    }

    /// Draws the charts from another table, which covers more depths.
    pub(super) fn charts(self, charted: &'a Table) -> Self {
        Self { charted, ..self }
    }

    /// Ends the page with one search, played back and stepped through.
    pub fn example(self, drawing: &'a Drawing) -> Self {
        Self { example: Some(drawing), ..self }
    }

    /// Adds a line under the page's title.
    pub fn note(mut self, note: impl Display) -> Self {
        self.notes.push(printable(&note.to_string()));
        self
    }

    /// Writes the cells, the footnotes and the page in `language`, the example included. Records
    /// and CSV are the same in every language.
    pub fn language(self, language: Language) -> Self {
        Self { language, ..self }
    }

    /// The headings, and then a line for each row. The first two columns are names, and the rest
    /// are figures.
    pub fn cells(&self) -> Vec<Vec<String>> {
        let headings = [
            Language::algorithm,
            Language::heuristic,
            Language::solved,
            Language::length,
            Language::is_optimal,
            Language::expanded,
            Language::generated,
            Language::peak_stored,
            Language::branching,
            Language::time,
        ];
        let rows = self.table.rows.iter().map(|row| self.row_cells(row));
        [headings.map(|heading| heading(self.language)).to_vec()].into_iter().chain(rows).collect()
    }

    /// The sentences that belong under the table: what the figures mean, and what went wrong.
    pub fn footnotes(&self) -> Vec<String> {
        let (language, &Table { problems, unsolvable, ref rows, .. }) = (self.language, self.table);
        let mut notes = Vec::new();
        if problems > 1 {
            notes.push(language.means_note());
        }
        if unsolvable > 0 {
            notes.push(language.unsolvable_note(unsolvable, problems));
        }
        for row in rows {
            let faults = [
                (row.stopped > 0 && problems > 1)
                    .then(|| language.stopped_on(self.stopped(row), row.stopped)),
                (row.skipped > 0).then(|| language.skipped_for(row.skipped)),
                row.error.as_ref().map(|error| language.failed_on(row.failed, printable(error))),
            ];
            let faults: Vec<_> = faults.into_iter().flatten().collect();
            if !faults.is_empty() {
                notes.push(language.row_note(self.name(row), faults.join(&language.and_also())));
            }
            notes.extend(self.contradiction(row));
        }
        notes
    }

    pub(super) fn title(&self) -> String {
        let (language, table) = (self.language, self.table);
        language
            .compared(language.searches(table.rows.len() as u64), language.problems(table.problems))
    }

    /// The algorithm and any heuristic.
    pub(super) fn name(&self, row: &Row) -> String {
        match self.heuristic(row) {
            Some(heuristic) => self.language.row_with(self.algorithm(row), heuristic),
            None => self.algorithm(row),
        }
    }

    fn row_cells(&self, row: &Row) -> Vec<String> {
        let (language, effort) = (self.language, &row.solved);
        let figures = [
            Some(match effort.count() {
                0 if row.stopped > 0 => self.stopped(row),
                0 if row.failed > 0 => language.row_failed(),
                solved => language.so_many_of(solved, self.table.problems),
            }),
            effort.mean_length().map(|length| match self.table.problems {
                1 => grouped(length),
                _ => format!("{length:.1}"),
            }),
            match row.optimal {
                _ if row.contradicted > 0 => Some(language.contradicted()),
                _ if effort.count() == 0 => None,
                0 => Some(language.not_proved()),
                optimal if optimal == effort.count() => Some(language.yes()),
                optimal => Some(language.some_proved(optimal)),
            },
            effort.mean_expanded().map(grouped),
            effort.mean_generated().map(grouped),
            effort.mean_peak_stored().map(grouped),
            effort.branching_factor().map(|factor| format!("{factor:.2}")),
            effort.mean_elapsed().map(|time| format!("{:.2} ms", time.as_secs_f64() * 1e3)),
        ];
        let names = [self.algorithm(row), self.heuristic(row).unwrap_or_default()];
        names.into_iter().chain(figures.map(|cell| cell.unwrap_or("-".to_owned()))).collect()
    }

    /// The first claim of the row's that another row's solution refutes.
    fn contradiction(&self, row: &Row) -> Option<String> {
        let (language, first) = (self.language, row.contradiction.as_ref()?);
        let problem = match &first.name {
            Some(name) => format!("{} ({})", first.problem, label(name)),
            None => first.problem.to_string(),
        };
        let claim = match first.lower_bound {
            Some(bound) => language.claims_bound(number(bound)),
            None => language.claims_no_solution(),
        };
        let refuter = self.name(self.table.rows.get(first.refuted_by)?);
        let evidence = language.refutation(problem, claim, refuter, number(first.cost));
        let mut note = language.contradicted_on(self.name(row), row.contradicted, evidence);
        if row.heuristic.is_some() {
            note = note + &language.space() + &language.is_it_admissible();
        }
        Some(note)
    }

    fn stopped(&self, row: &Row) -> String {
        let language = self.language;
        let reason = |&reason| language.keyword_or_words(reason, verdict::cause(language, reason));
        let reasons: Vec<_> = row.reasons.iter().map(reason).collect();
        language.row_stopped(reasons.join(&language.comma()))
    }

    /// The algorithm with its settings.
    fn algorithm(&self, row: &Row) -> String {
        let language = self.language;
        let title = words::algorithm(language, row.algorithm);
        let mut parts = vec![language.keyword_or_words(row.algorithm, title)];
        parts.extend(row.weight.map(|weight| language.weight(weight)));
        parts.extend(row.width.map(|width| language.width(width)));
        parts.extend(row.differences.iter().map(|difference| label(difference)));
        parts.join(" ")
    }

    fn heuristic(&self, row: &Row) -> Option<String> {
        row.heuristic.as_ref().map(|name| words::heuristic(self.language, name))
    }
}
