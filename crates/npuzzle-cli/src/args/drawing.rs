//! `--show`, `--trace`, `--picture` and `--report`.

use std::path::PathBuf;

use clap::ValueHint::FilePath;
use clap::builder::{PathBufValueParser, RangedU64ValueParser, TypedValueParser};

/// The nodes that are drawn by default, and the most that may be asked for.
pub const USUAL_DRAWN: usize = 200;
const MOST_DRAWN: u64 = 10_000;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Showing the search")]
pub struct DrawingArgs {
    /// Print the states along the solution
    #[arg(long)]
    pub show: bool,

    /// Print each step: the node chosen, its children, OPEN and CLOSED
    #[arg(long)]
    pub trace: bool,

    /// Draw the search in FILE.svg, or in FILE.dot for Graphviz
    #[arg(long, value_name = "FILE", value_hint = FilePath)]
    #[arg(value_parser = PathBufValueParser::new().try_map(Picture::new))]
    pub picture: Option<Picture>,

    /// Write a page that plays the solution and steps through the search
    #[arg(long, value_name = "FILE.html", value_hint = FilePath)]
    pub report: Option<PathBuf>,

    /// Cut a trace or a tree after this many nodes
    #[arg(long, value_name = "N", default_value_t = USUAL_DRAWN)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_DRAWN))]
    pub max_drawn: usize,
}

/// A file to draw in, by the format that its name asks for.
#[derive(Clone, Debug)]
pub enum Picture {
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
