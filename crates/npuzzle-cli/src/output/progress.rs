//! One line on a terminal that says what is being done. Anything printed wipes it first.

use std::borrow::Cow;
use std::io::{self, IsTerminal};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

const SPINNER: &str = "{spinner:.cyan} {elapsed:>3} {wide_msg}";
const BAR: &str = "{spinner:.cyan} {elapsed:>3} {msg} {wide_bar:.cyan} {percent:>3}%";
const BAR_STEPS: u64 = 1000;

static LINE: Mutex<Option<ProgressBar>> = Mutex::new(None);

fn line() -> MutexGuard<'static, Option<ProgressBar>> {
    LINE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Shows a message beside a spinner, with a bar if the `share` done, from 0 to 1, is known.
pub fn show(message: impl Into<Cow<'static, str>>, share: Option<f64>) {
    if !io::stderr().is_terminal() {
        return;
    }
    let mut line = line();
    let bar = line.get_or_insert_with(|| ProgressBar::new(BAR_STEPS));
    let template = if share.is_some() { BAR } else { SPINNER };
    bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
    bar.set_message(message);
    bar.set_position((share.unwrap_or(0.0) * BAR_STEPS as f64) as u64);
    bar.enable_steady_tick(Duration::from_millis(100));
}

/// Wipes the line.
pub fn clear() {
    if let Some(bar) = line().take() {
        bar.finish_and_clear();
    }
}
