//! Why a file could not be used.

use std::fmt;
use std::path::{Path, PathBuf};

/// Shown as `file: place: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    file: PathBuf,
    kind: ErrorKind,
    message: String,
}

/// What kind of thing is wrong, for a program to act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// There is no such file.
    NotFound,
    /// It exists but cannot be opened, or the name fits several files.
    Unreadable,
    /// Empty, cut short or inconsistent. A file that is still being written looks like this.
    Damaged,
    /// A format, version or extension that is not read here.
    Unsupported,
    /// Beyond one of the limits on size, which the message names.
    TooLarge,
    /// A `.rgs`, which only the engine can read.
    FyroxScene,
}

impl Error {
    #[doc(hidden)]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { file: PathBuf::new(), kind, message: message.into() }
    }

    /// Names the file at fault, unless one is named already.
    #[doc(hidden)]
    pub fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        if self.file.as_os_str().is_empty() {
            self.file = file.as_ref().to_owned();
        }
        self
    }

    /// Empty for a model that was built by hand.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// What kind of thing is wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The place and the cause, without the file.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Puts a place in front. An error about another file becomes part of this one's message.
    pub(crate) fn at(self, place: impl fmt::Display) -> Self {
        Self::new(self.kind, format!("{place}: {self}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.file.as_os_str().is_empty() {
            write!(f, "{}: ", self.file.display())?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

pub(crate) type Result<T> = std::result::Result<T, Error>;

macro_rules! damaged {
    ($($text:tt)*) => { $crate::Error::new($crate::ErrorKind::Damaged, format!($($text)*)) };
}

macro_rules! unsupported {
    ($($text:tt)*) => { $crate::Error::new($crate::ErrorKind::Unsupported, format!($($text)*)) };
}

/// Returns a [`damaged!`] error unless the condition holds.
macro_rules! require {
    ($condition:expr, $($text:tt)*) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::error::damaged!($($text)*));
        }
    };
}

pub(crate) use {damaged, require, unsupported};

/// One of a file's numbered things.
pub(crate) fn item<'a, T>(list: &'a [T], index: usize, noun: &str) -> Result<&'a T> {
    list.get(index).ok_or_else(|| damaged!("{noun} {index} is out of range: there are {}", list.len()))
}

/// `mesh 3 "Sword"`, for messages.
pub(crate) fn place(noun: &str, index: usize, name: &str) -> String {
    if name.is_empty() { format!("{noun} {index}") } else { format!("{noun} {index} {name:?}") }
}
