//! A search and its solution, free of the problem's types.

use super::figure::Figure;
use crate::analysis::{Trace, TraceNode};

/// A trace that does not depend on the problem's types.
pub(super) type Sketch = Trace<Figure, String, f64>;
pub(super) type SketchNode = TraceNode<Figure, String, f64>;

/// A state on the solution's path, and the action that led to it.
#[derive(Clone, Debug)]
pub(super) struct Waypoint {
    pub label: String,
    pub figure: Figure,
}
