//! Keeping other processes from a checkpoint.

use std::collections::BTreeMap;
use std::fs::TryLockError;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::system::storage::{FileLock, StorageFault};
use crate::system::threads::lock;

/// The lock of each checkpoint that this process has open, and the number of claims on it.
static CLAIMED: Mutex<BTreeMap<PathBuf, (Option<FileLock>, usize)>> = Mutex::new(BTreeMap::new());

/// This process's right to a checkpoint's file. Claims within one process share one lock.
pub(super) struct Claim {
    file: PathBuf,
}

impl Claim {
    /// Fails if another process has the file. Where it cannot be locked, the claim holds nothing.
    pub fn new(path: &Path) -> Result<Self, StorageFault> {
        let file = resolve(path)?;
        let mut claimed = lock(&CLAIMED);
        if let Some((_, claims)) = claimed.get_mut(&file) {
            *claims += 1;
        } else {
            let held = match FileLock::new(&file) {
                Err(TryLockError::WouldBlock) => return Err(StorageFault::InUse),
                held => held.ok(),
            };
            claimed.insert(file.clone(), (held, 1));
        }
        Ok(Self { file })
    }

    /// The file itself, and not a link to it.
    pub fn file(&self) -> &Path {
        &self.file
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let mut claimed = lock(&CLAIMED);
        match claimed.get_mut(&self.file) {
            Some((_, claims @ 2..)) => *claims -= 1,
            _ => drop(claimed.remove(&self.file)),
        }
    }
}

/// The one name of a file that may not exist yet.
fn resolve(path: &Path) -> std::io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    path.canonicalize().or_else(|missing| match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => Ok(folder.canonicalize()?.join(name)),
        _ => Err(missing),
    })
}
