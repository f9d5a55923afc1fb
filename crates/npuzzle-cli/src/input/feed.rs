//! Input that can be waited for without going deaf to Ctrl-C.

use std::io::{self, Cursor, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::machine;

const CHUNK_BYTES: usize = 64 << 10;
/// How often a wait looks for cancellation.
const POLL: Duration = Duration::from_millis(10);
/// The silence after which a writer is taken to be waiting for an answer.
const PAUSE: Duration = Duration::from_millis(250);

/// Bytes that another thread reads, since a blocked read cannot be called off.
pub struct Feed {
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: Cursor<Vec<u8>>,
    reports_pauses: bool,
}

impl Feed {
    pub fn start(mut source: impl Read + Send + 'static) -> io::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(1);
        thread::Builder::new().spawn(move || {
            let mut bytes = vec![0; CHUNK_BYTES];
            loop {
                let chunk = match source.read(&mut bytes) {
                    Ok(0) => break,
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    read => read.map(|length| bytes[..length].to_vec()),
                };
                if sender.send(chunk).is_err() {
                    break;
                }
            }
        })?;
        Ok(Self { chunks, chunk: Cursor::default(), reports_pauses: false })
    }

    /// Makes a read time out when the writer pauses, as the board reader wants.
    pub fn with_pauses(self) -> Self {
        Self { reports_pauses: true, ..self }
    }
}

impl Read for Feed {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let asked = Instant::now();
        while self.chunk.position() == self.chunk.get_ref().len() as u64 {
            if machine::cancel().is_cancelled() {
                return Err(io::Error::other("interrupted"));
            }
            match self.chunks.recv_timeout(POLL) {
                Ok(chunk) => self.chunk = Cursor::new(chunk?),
                Err(RecvTimeoutError::Disconnected) => return Ok(0),
                Err(RecvTimeoutError::Timeout)
                    if self.reports_pauses && asked.elapsed() > PAUSE =>
                {
                    return Err(io::ErrorKind::TimedOut.into());
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        self.chunk.read(bytes)
    }
}
