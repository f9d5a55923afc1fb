//! The files that a command uses, so that no output overwrites an input or another output.
//!
//! A file is known by its identity, whatever name, link or redirection leads to it. Devices and
//! pipes hold nothing that could be lost, and are not tracked.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, bail, ensure};
use same_file::Handle;

/// The files that must not be written, each with the reason.
static KEPT: Mutex<Vec<(Handle, &str)>> = Mutex::new(Vec::new());

/// Keeps a file that is read, or standard input for `-`, from being written. It fails if standard
/// output goes there, since the command would read its own results.
pub fn keep_input(path: &Path) -> Result<()> {
    let file = if path == "-" { Handle::stdin().ok().filter(is_file) } else { identify(path) };
    let Some(file) = file else { return Ok(()) };
    ensure!(!is_standard_output(&file), "standard output goes to a file that is also an input");
    keep(file, "an input");
    Ok(())
}

/// Keeps a file that has been written from being written again.
pub fn keep_output(path: &Path) {
    if let Some(file) = identify(path) {
        keep(file, "another output");
    }
}

/// Fails if writing to `path` would destroy an input or another output.
pub fn ensure_writable(path: &Path) -> Result<()> {
    let Some(file) = identify(path) else { return Ok(()) };
    ensure!(!is_standard_output(&file), "standard output goes there too");
    let kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    match kept.iter().find(|(kept, _)| *kept == file) {
        Some((_, role)) => bail!("it is also {role} of this command"),
        None => Ok(()),
    }
}

/// Whether a stream leads to a file, and not to a device or a pipe.
pub fn is_file(stream: &Handle) -> bool {
    stream.as_file().metadata().is_ok_and(|metadata| metadata.is_file())
}

fn keep(file: Handle, role: &'static str) {
    KEPT.lock().unwrap_or_else(PoisonError::into_inner).push((file, role));
}

fn identify(path: &Path) -> Option<Handle> {
    // A handle opens its file, and opening a named pipe would wait for a writer.
    path.is_file().then(|| Handle::from_path(path).ok())?
}

fn is_standard_output(file: &Handle) -> bool {
    Handle::stdout().is_ok_and(|output| output == *file)
}
