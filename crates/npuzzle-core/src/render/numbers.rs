//! Numbers, for people to read.

/// Two decimal places at most, or three significant digits for a small value.
pub(super) fn number(value: f64) -> String {
    let rounded = if value < 1.0 { format!("{value:.2e}") } else { format!("{value:.2}") };
    rounded.parse().unwrap_or(value).to_string()
}

/// The nearest whole number, with commas between its thousands.
pub(super) fn grouped(value: f64) -> String {
    let mut digits = format!("{value:.0}");
    for comma in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(comma, ',');
    }
    digits
}
