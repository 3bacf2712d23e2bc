//! What is wrong with a source, and where.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::{Serialize, Serializer};

use crate::{Address, EditError, Finding};

/// How much a [`Problem`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The cutscene plays, but perhaps not as meant.
    Warning,
    /// The cutscene does not compile.
    Error,
}

/// Something that is wrong with a source, and where. It serializes as `backlot check --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// Whether it stops the cutscene from compiling.
    pub severity: Severity,
    /// What is wrong, as one line.
    pub message: String,
    /// What to do about it, such as the nearest valid name.
    pub help: Option<String>,
    /// The source that it is in.
    #[serde(serialize_with = "path_as_text")]
    pub file: PathBuf,
    /// From 1. It is 0 when the file could not be read at all.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// Bytes of [`Document::text`](crate::Document::text).
    #[serde(skip)]
    pub span: Range<usize>,
    /// The value that is wrong.
    #[serde(serialize_with = "as_text")]
    pub address: Address,
    /// Set if [`Compiler::check`](crate::Compiler::check) found it by watching the cutscene.
    #[serde(flatten)]
    pub finding: Option<Box<Finding>>,
    /// Whether it is the key that is wrong, and not its value.
    #[serde(skip)]
    pub(crate) at_key: bool,
}

impl Problem {
    /// Whether it is more than a warning.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Whether it is the key at [`Self::address`] that is wrong, and not its value.
    #[doc(hidden)]
    pub fn is_about_key(&self) -> bool {
        self.at_key
    }

    pub(crate) fn error(message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            message: message.into(),
            help: None,
            file: PathBuf::new(),
            line: 0,
            column: 0,
            span: 0..0,
            address: Address::default(),
            finding: None,
            at_key: false,
        }
    }

    pub(crate) fn warning(message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message) }
    }

    pub(crate) fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub(crate) fn suggesting(self, name: Option<&str>) -> Self {
        Self { help: name.map(|name| format!("did you mean `{name}`?")), ..self }
    }

    pub(crate) fn on_key(self) -> Self {
        Self { at_key: true, ..self }
    }

    pub(crate) fn in_file(self, file: &Path) -> Self {
        Self { file: file.into(), ..self }
    }
}

impl From<EditError> for Problem {
    fn from(error: EditError) -> Self {
        Self::error(error.to_string())
    }
}

fn as_text<S: Serializer>(value: &impl fmt::Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

fn path_as_text<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}

impl fmt::Display for Severity {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(if *self == Self::Error { "error" } else { "warning" })
    }
}

/// `file:line:column: message (help)`. The severity is left to the caller.
impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.line > 0 {
            write!(out, "{}:{}:{}: ", self.file.display(), self.line, self.column)?;
        }
        out.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(out, " ({help})"))
    }
}

impl std::error::Error for Problem {}
