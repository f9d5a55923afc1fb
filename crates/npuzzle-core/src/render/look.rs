//! What a node's colour says.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Look {
    OnPath,
    /// Expanded, or any state of a state space.
    Plain,
    Waiting,
    Dropped,
}

impl Look {
    pub fn colour(self) -> &'static str {
        match self {
            Self::OnPath => "#d9480f",
            Self::Plain => "#475569",
            Self::Waiting => "#3b82f6",
            Self::Dropped => "#94a3b8",
        }
    }
}
