//! The effective branching factor.

/// The b for which `generated` = b + b² + … + b^`length`: the branching of a uniform tree that is
/// as deep as the solution and as large as the search. A solution of no steps has none.
///
/// ```
/// use npuzzle_core::analysis::branching_factor;
///
/// assert_eq!(branching_factor(2 + 4 + 8, 3), Some(2.0));
/// assert_eq!(branching_factor(0, 0), None);
/// ```
pub fn branching_factor(generated: u64, length: usize) -> Option<f64> {
    if length == 0 {
        return None;
    }
    let (generated, length) = (generated as f64, length as f64);
    let tree_size = |factor: f64| match factor {
        1.0 => length,
        _ => factor * (factor.powf(length) - 1.0) / (factor - 1.0),
    };
    let (mut low, mut high) = (0.0, generated);
    for _ in 0..100 {
        let middle = (low + high) / 2.0;
        *(if tree_size(middle) < generated { &mut low } else { &mut high }) = middle;
    }
    Some((high * 1e9).round() / 1e9)
}
