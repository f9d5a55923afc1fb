//! What a node's colour says.

use super::language::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Look {
    OnPath,
    /// Expanded, or any state of a state space.
    Closed,
    Open,
    /// In neither list: a duplicate, beyond a bound, or replaced by a better way.
    Discarded,
}

impl Look {
    pub const ALL: [Self; 4] = [Self::OnPath, Self::Closed, Self::Open, Self::Discarded];

    /// A colour that shows on both white and black.
    pub fn colour(self) -> &'static str {
        match self {
            Self::OnPath => "#e0530f",
            Self::Closed => "#64748b",
            Self::Open => "#3b82f6",
            Self::Discarded => "#a8b3c4",
        }
    }

    /// What a page's style and script call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::OnPath => "solution",
            Self::Closed => "closed",
            Self::Open => "open",
            Self::Discarded => "discarded",
        }
    }

    pub fn meaning(self, language: Language) -> String {
        match self {
            Self::OnPath => language.on_path(),
            Self::Closed => language.in_closed(),
            Self::Open => language.in_open(),
            Self::Discarded => language.discarded(),
        }
    }
}
