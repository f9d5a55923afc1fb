//! `--show`, `--trace`, `--picture` and `--report`, for any problem.

use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::Result;
use clap::ValueHint::FilePath;
use clap::builder::{PathBufValueParser, RangedU64ValueParser, TypedValueParser};
use console::Term;
use npuzzle_core::render::{Draw, Drawing, Language, Recording};
use npuzzle_core::{Observer, ReportFor, Search};

use crate::args::one_of;
use crate::output::{self, Status};

/// The nodes that are drawn by default, and the most that may be asked for.
const USUAL_DRAWN: usize = 200;
const MOST_DRAWN: u64 = 10_000;
/// The width of text that does not go to a terminal.
const USUAL_COLUMNS: usize = 100;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Showing the search")]
pub struct DrawingArgs {
    /// Print the states along the solution
    #[arg(long)]
    show: bool,

    /// Print each step: the node chosen, its children, OPEN and CLOSED
    #[arg(long)]
    trace: bool,

    /// Draw the search in FILE.svg, or in FILE.dot for Graphviz
    #[arg(long, value_name = "FILE", value_hint = FilePath)]
    #[arg(value_parser = PathBufValueParser::new().try_map(Picture::new))]
    picture: Option<Picture>,

    /// Write a page that plays the solution and steps through the search
    #[arg(long, value_name = "FILE.html", value_hint = FilePath)]
    report: Option<PathBuf>,

    /// Cut a trace or a tree after this many nodes
    #[arg(long, value_name = "N", default_value_t = USUAL_DRAWN)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_DRAWN))]
    pub max_drawn: usize,

    /// Write traces, pictures and pages in English or in Chinese
    #[arg(long, value_name = "TAG", default_value_t, ignore_case = true)]
    #[arg(value_parser = one_of(Language::ALL))]
    language: Language,

    /// Whether the files could be written, once they have been.
    #[arg(skip)]
    saved: OnceLock<Status>,
}

impl DrawingArgs {
    /// Whether anything is to be shown.
    pub fn is_wanted(&self) -> bool {
        self.show || self.trace || self.has_files()
    }

    /// Whether the search must be watched, because its solution is not enough.
    pub fn needs_steps(&self) -> bool {
        self.trace || (self.has_files() && self.saved.get().is_none())
    }

    /// Calls `run`, which must run `search` on `problem` with the observer that it is given.
    pub fn watch<P: Draw>(
        &self,
        problem: &P,
        search: &Search,
        run: impl FnOnce(&mut dyn Observer<P::State, P::Action, P::Cost>) -> Result<ReportFor<P>>,
    ) -> Result<(ReportFor<P>, Drawing)> {
        let mut recording = Recording::new(problem, search, self.max_drawn);
        let report = if self.needs_steps() { run(&mut recording) } else { run(&mut ()) }?;
        let drawing = recording.finish(&report);
        Ok((report, drawing))
    }

    /// Writes the files and prints the text. Beside JSON, the text goes to standard error.
    pub fn present(&self, drawing: Drawing, as_json: bool) -> Result<()> {
        let drawing = &drawing.language(self.language);
        if self.has_files() && self.saved.get() == Some(&Status::Solved) {
            output::notice("--picture and --report show only the first problem of a batch");
        }
        self.saved.get_or_init(|| self.save(drawing));
        let terminal = if as_json { Term::stderr() } else { Term::stdout() };
        let columns = terminal.size_checked().map_or(USUAL_COLUMNS, |(_, columns)| columns.into());
        let texts = [self.trace.then(|| drawing.trace()), self.show.then(|| drawing.path(columns))];
        for text in texts.iter().flatten().filter(|text| !text.is_empty()) {
            let paragraph = format_args!("{}\n", text.trim_end());
            if as_json { output::beside(paragraph) } else { output::line(paragraph)? }
        }
        Ok(())
    }

    /// `Invalid` if a file could not be written.
    pub fn status(&self) -> Status {
        self.saved.get().copied().unwrap_or(Status::Solved)
    }

    fn has_files(&self) -> bool {
        self.picture.is_some() || self.report.is_some()
    }

    fn save(&self, drawing: &Drawing) -> Status {
        let picture = self.picture.as_ref().map(|picture| match picture {
            Picture::Svg(path) => output::save(path, &drawing.svg()),
            Picture::Dot(path) => output::save(path, &drawing.dot()),
        });
        let report = self.report.as_ref().map(|path| output::save(path, &drawing.html()));
        picture.max(report).unwrap_or(Status::Solved)
    }
}

/// A file to draw in, by the format that its name asks for.
#[derive(Clone, Debug)]
enum Picture {
    Svg(PathBuf),
    Dot(PathBuf),
}

impl Picture {
    fn new(path: PathBuf) -> Result<Self, &'static str> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => Ok(Self::Svg(path)),
            Some("dot" | "gv") => Ok(Self::Dot(path)),
            _ => Err("the name must end in .svg or .dot"),
        }
    }
}
