//! Every way in which the core can fail.

use std::path::PathBuf;

pub type Result<T> = std::result::Result<T, Error>;

/// A failure, worded as one line that names the cause and, where there is one, the remedy.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the job was cancelled")]
    Cancelled,
    /// An argument breaks the documented contract of a call.
    #[error("{0}")]
    InvalidArgument(String),
    /// The data cannot serve the job, such as a training set with one class.
    #[error("{0}")]
    InvalidInput(String),
    #[error("{what} is {value}, over the limit of {limit}")]
    Limit { what: &'static str, limit: u64, value: u64 },
    #[error("cannot {action} {}: {source}", path.display())]
    Io { action: &'static str, path: PathBuf, source: std::io::Error },
    #[error("{} is not a lexmine {kind} file", path.display())]
    WrongKind { path: PathBuf, kind: &'static str },
    #[error("{} is a damaged {kind} file ({reason}); make it again or restore a copy", path.display())]
    Damaged { path: PathBuf, kind: &'static str, reason: &'static str },
    #[error("{} has {kind} format {found}, but this lexmine reads up to {known}; upgrade lexmine", path.display())]
    NewerFormat { path: PathBuf, kind: &'static str, found: u32, known: u32 },
}
