//! Running the command in a folder of its own.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::{fs, thread};

use serde_json::Value;
use tempfile::TempDir;

pub const NPUZZLE: &str = env!("CARGO_BIN_EXE_npuzzle");

/// An empty working folder, which holds the cache folder too.
pub struct Sandbox(TempDir);

/// What a finished command left.
#[derive(Debug)]
pub struct Finished {
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// Runs `npuzzle` with `line` as its arguments, split at spaces, and `input` on standard input.
pub fn run(line: &str, input: &str) -> Finished {
    Sandbox::new().run(line, input)
}

/// Sends each of the signals that `names` has, as in `INT TERM`.
#[cfg(unix)]
pub fn signal(child: &Child, names: &str) {
    let script = format!("for name in {names}; do kill -$name {}; done", child.id());
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
}

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    /// Any program, in this folder and with its cache.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0).env("NPUZZLE_CACHE_DIR", self.path("cache"));
        command.env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = self.program(NPUZZLE);
        command.args(line.split_whitespace());
        command
    }

    /// A shell script, in which `$0` is the command. On Linux it starts with no signal ignored,
    /// however the tests were started.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Command {
        let mut command = self.program("env");
        command.args(cfg!(target_os = "linux").then_some("--default-signal"));
        command.args(["sh", "-c", script, NPUZZLE]);
        command
    }

    #[cfg(unix)]
    pub fn run_shell(&self, script: &str) -> Finished {
        self.shell(script).output().unwrap().into()
    }

    /// Starts the command so that it can be sent a [`signal`].
    #[cfg(unix)]
    pub fn spawn_listening(&self, line: &str) -> Child {
        self.shell(&format!("exec \"$0\" {line}")).spawn().unwrap()
    }

    pub fn spawn(&self, line: &str) -> Child {
        self.command(line).spawn().unwrap()
    }

    pub fn run(&self, line: &str, input: &str) -> Finished {
        let mut child = self.spawn(line);
        let mut stdin = child.stdin.take().unwrap();
        thread::scope(|scope| {
            // A command that has no use for its input may close it first.
            scope.spawn(move || stdin.write_all(input.as_bytes()).ok());
            child.wait_with_output().unwrap().into()
        })
    }
}

impl From<Output> for Finished {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let code = output.status.code().expect("no signal killed the command");
        Self { code, out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Finished {
    /// Each line of standard output, as JSON.
    pub fn records(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The only line of standard output, as JSON.
    pub fn record(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{self:?}"))
    }

    /// Asserts that the command refused its job, with a message that holds `cause`.
    #[track_caller]
    pub fn assert_refused(&self, cause: &str) {
        assert!(self.code == 2 && self.out.is_empty() && self.err.contains(cause), "{self:?}");
    }
}
