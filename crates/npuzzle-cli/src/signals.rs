//! Requests to stop: Ctrl-C, and the signals of terminals and job queues.
//!
//! A request cancels the work, which then reports what it knows and saves its checkpoint.

use std::process;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::machine;
use crate::output::Status;

/// A Ctrl-C this soon after the first is the same request. `timeout`, for one, signals both the
/// process and its group.
const ECHO: Duration = Duration::from_millis(500);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Whether a request to stop has come.
pub fn was_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Listens on a thread of its own. If the system refuses that, signals keep their usual effect.
#[cfg(unix)]
pub fn listen() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU};

    let Ok(mut signals) = signal_hook::iterator::Signals::new([0; 0]) else { return };
    let handle = signals.handle();
    let listener = std::thread::Builder::new().spawn(move || {
        for signal in &mut signals {
            if signal == SIGINT { on_ctrl_c() } else { stop() }
        }
    });
    if listener.is_err() {
        return;
    }
    // Where it is unknown, a hang-up is left alone, so that `nohup` works there too.
    let ignored = ignored_signals().unwrap_or(1 << (SIGHUP - 1));
    for signal in [SIGINT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2, SIGXCPU] {
        if ignored >> (signal - 1) & 1 == 0 {
            let _ = handle.add_signal(signal);
        }
    }
}

/// Listens on a thread of its own. If the system refuses that, Ctrl-C keeps its usual effect.
#[cfg(windows)]
pub fn listen() {
    let _ = ctrlc::set_handler(on_ctrl_c);
}

/// The signals that this process was told to ignore, with bit n - 1 for signal n. Only Linux tells.
#[cfg(unix)]
fn ignored_signals() -> Option<u128> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}

/// The first Ctrl-C is a request to stop. A deliberate second one ends the process at once.
fn on_ctrl_c() {
    static FIRST: OnceLock<Instant> = OnceLock::new();
    if FIRST.get_or_init(Instant::now).elapsed() > ECHO {
        process::exit(Status::Stopped.code().into());
    }
    stop();
}

fn stop() {
    INTERRUPTED.store(true, Ordering::Relaxed);
    machine::cancel().cancel();
}
