//! Watching a search as it runs.

/// A node of the search tree, as an [`Observer`] sees it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Node<'a, S, C> {
    /// Tells the node from every other that was kept since the observer's last
    /// [`started`](Observer::started). It means nothing for a child that was not kept.
    pub id: u64,
    /// The node's state.
    pub state: &'a S,
    /// The cost of the path to it, written g.
    pub cost: C,
    /// The heuristic's estimate of the cost that remains, written h.
    pub estimate: C,
}

/// What became of a child.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fate {
    /// It was kept as a new node.
    Opened,
    /// It is a better way to a known state, whose node now has this parent and is open.
    Improved,
    /// It was dropped, because its state is known already.
    Duplicate,
    /// It was dropped, because it lies beyond the bound of this iteration or the depth limit.
    CutOff,
}

/// Hears of each step of a search over states `S`, actions `A` and costs `C`.
///
/// Every method does nothing by default. `()` is the observer that hears nothing and costs nothing.
#[allow(unused_variables)]
pub trait Observer<S, A, C> {
    /// The search, or one more of its iterations, starts at `root` and keeps within `bound`.
    fn started(&mut self, root: Node<'_, S, C>, bound: Option<f64>) {}

    /// `node` is expanded. Its children follow.
    fn expanding(&mut self, node: Node<'_, S, C>) {}

    /// `action` led from the node last expanded to `child`.
    fn generated(&mut self, action: &A, child: Node<'_, S, C>, fate: Fate) {}
}

impl<S, A, C> Observer<S, A, C> for () {}

impl<S, A, C, O: Observer<S, A, C> + ?Sized> Observer<S, A, C> for &mut O {
    fn started(&mut self, root: Node<'_, S, C>, bound: Option<f64>) {
        (**self).started(root, bound);
    }

    fn expanding(&mut self, node: Node<'_, S, C>) {
        (**self).expanding(node);
    }

    fn generated(&mut self, action: &A, child: Node<'_, S, C>, fate: Fate) {
        (**self).generated(action, child, fate);
    }
}
