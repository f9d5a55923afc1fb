//! What the caller knows about the input.

use crate::tiles::puzzle::Size;

#[derive(Clone, Debug, Default)]
pub(super) struct Settings {
    pub size: Option<Size>,
    /// Whether numbers may repeat.
    pub alike: bool,
    /// The symbol for the blank, beside the usual ones.
    pub blank: Option<String>,
    /// Whether the first row is column headings, if the caller has said.
    #[cfg(feature = "formats")]
    pub header: Option<bool>,
    /// The column or key that holds the board.
    #[cfg(feature = "formats")]
    pub field: Option<String>,
}
