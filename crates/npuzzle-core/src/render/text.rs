//! The path and the trace, for a terminal.

use std::fmt::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::drawing::Drawing;
use super::figure::widest;
use super::sketch::{Sketch, SketchNode, Waypoint};
use super::words;

/// The most entries of OPEN or CLOSED that one step prints.
const LONGEST_LIST: usize = 25;

impl Drawing {
    /// The states along the solution, side by side in lines of at most `columns` characters where
    /// they fit. It shows up to 10,000 moves, and fewer of very large states.
    pub fn path(&self, columns: usize) -> String {
        let cut = self.path_cut().map(|sentence| sentence + "\n");
        Path { frames: &self.path, columns }.to_string() + &cut.unwrap_or_default()
    }

    /// Each step's chosen node and children, with OPEN and CLOSED after it.
    pub fn trace(&self) -> String {
        let cut = words::cut(&self.sketch).map(|sentence| sentence + "\n");
        Steps(&self.sketch).to_string() + &cut.unwrap_or_default()
    }
}

/// The figures side by side, each after the arrow that leads to it, wrapped at `columns`.
struct Path<'a> {
    pub frames: &'a [Waypoint],
    pub columns: usize,
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { frames, columns } = *self;
        let arrows = frames.iter().map(|frame| &frame.label);
        let arrow_width = widest(arrows) + 3;
        let figures: Vec<_> = frames.iter().map(|frame| frame.figure.lines()).collect();
        let figure_width = widest(figures.iter().flatten());
        let across = (columns.saturating_add(2) / (arrow_width + figure_width + 4)).max(1);
        let height = figures.iter().map(Vec::len).fold(1, usize::max);

        let mut steps = frames.iter().zip(&figures).enumerate().peekable();
        while steps.peek().is_some() {
            let mut lines = vec![String::new(); height];
            for (number, (frame, figure)) in steps.by_ref().take(across) {
                for (row, line) in lines.iter_mut().enumerate() {
                    let has_arrow = number > 0 && row == (height - 1) / 2;
                    let arrow =
                        if has_arrow { format!("{} ->", frame.label) } else { String::new() };
                    let figure = pad(figure.get(row).map_or("", String::as_str), figure_width);
                    write!(line, "{}{arrow}  {figure}  ", " ".repeat(arrow_width - arrow.width()))?;
                }
            }
            for line in &lines {
                writeln!(formatter, "{}", line.trim_end())?;
            }
            if height > 1 && steps.peek().is_some() {
                writeln!(formatter)?;
            }
        }
        Ok(())
    }
}

/// Each step's chosen node and children, and then OPEN beside CLOSED.
struct Steps<'a>(pub &'a Sketch);

impl fmt::Display for Steps<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let nodes = self.0.nodes();
        let state_width = widest(nodes.iter().map(|node| node.state.line()));
        let entry = |node: &SketchNode| {
            format!("{}  {}", pad(&node.state.line(), state_width), words::costs(node))
        };
        let entry_width = widest(nodes.iter().map(entry));
        let label_width = widest(nodes.iter().map(action));

        for step in self.0.steps() {
            let (number, chosen) = (step.number(), step.chosen());
            if chosen.depth == 0
                && let Some(heading) = words::iteration(self.0, chosen.iteration)
            {
                writeln!(formatter, "{heading}\n")?;
            }
            writeln!(formatter, "Step {number}: expand {}", entry(chosen))?;
            for child in step.children() {
                let (label, fate) = (pad(action(child), label_width), words::fate(child.fate));
                writeln!(formatter, "  {label} -> {}  {fate}", pad(&entry(child), entry_width))?;
            }
            for node in nodes.iter().filter(|node| node.dropped_at == Some(number)) {
                writeln!(formatter, "  drop {}", entry(node))?;
            }
            let open = list("OPEN", step.open().into_iter(), entry);
            let closed = list("CLOSED", step.closed().into_iter().rev(), entry);
            for row in 0..open.len().max(closed.len()) {
                let [open, closed] =
                    [&open, &closed].map(|list| list.get(row).map_or("", |line| line));
                let line = format!("  {}    {closed}", pad(open, entry_width));
                writeln!(formatter, "{}", line.trim_end())?;
            }
            writeln!(formatter)?;
        }
        Ok(())
    }
}

fn action(node: &SketchNode) -> &str {
    node.arrival.as_ref().map_or("", |(_, action)| action)
}

fn list<'a>(
    name: &str,
    nodes: impl ExactSizeIterator<Item = &'a SketchNode>,
    entry: impl Fn(&SketchNode) -> String,
) -> Vec<String> {
    let length = nodes.len();
    let mut lines = vec![format!("{name} ({length})")];
    lines.extend(nodes.take(LONGEST_LIST).map(entry));
    lines.extend((length > LONGEST_LIST).then(|| format!("and {} more", length - LONGEST_LIST)));
    lines
}

/// `text` and enough spaces to fill `width` columns of a terminal.
fn pad(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}
