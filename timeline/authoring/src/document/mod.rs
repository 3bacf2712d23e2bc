//! A source file as a tree of values that can be edited and saved without disturbing the rest of its text.

mod address;
mod align;
mod edit;
mod encoding;
mod history;
mod keys;
mod parse;
mod patch;
mod patch_inline;
pub(crate) mod print;
mod ripple;
mod splice;
mod value;

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use address::{Address, Step};
pub(crate) use align::align_items;
pub use edit::EditError;
pub use history::History;
pub(crate) use ripple::{read_time, write_time};
pub(crate) use value::number_text;
pub use value::{Table, Value};

use crate::Problem;
use encoding::Encoding;
use parse::{Form, Spot};

/// Bytes; a feature film's worth of keys is a tenth of this.
const LARGEST: u64 = 64 << 20;

/// A snapshot of a `.cut.toml` file. A clone is cheap and shares whatever is not edited afterwards.
#[derive(Clone, Debug)]
pub struct Document {
    pub(crate) path: Arc<Path>,
    pub(crate) root: Value,
    pub(crate) origin: Arc<Origin>,
    pub(crate) language: Option<Arc<str>>,
    pub(crate) anchoring: crate::anchors::Anchoring,
    pub(crate) declarations: crate::tracks::treatment::Declarations,
}

/// The file as it was read.
#[derive(Debug)]
pub(crate) struct Origin {
    text: String,
    encoding: Encoding,
    line_starts: Vec<usize>,
    root: Value,
    spot: Spot,
}

impl Document {
    /// Reads UTF-8, UTF-16 or Windows-1252. It fails only when the file cannot be read or is not TOML: everything else
    /// is for the [`Compiler`](crate::Compiler) to report.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Problem> {
        let path = path.as_ref();
        let refuse = |why: &str| Problem::error(format!("cannot read `{}`: {why}", path.display())).in_file(path);
        let mut bytes = Vec::new();
        if let Err(error) = File::open(path).and_then(|file| file.take(LARGEST + 1).read_to_end(&mut bytes)) {
            return Err(match error.kind() {
                std::io::ErrorKind::NotFound => {
                    let nearest = crate::paths::nearest_file(Path::new(""), &path.to_string_lossy());
                    refuse("there is no such file").suggesting(nearest.as_deref())
                }
                _ if path.is_dir() => refuse("it is a folder"),
                _ => refuse(&error.to_string()),
            });
        }
        if backlot_timeline::is_export(&bytes) {
            return Err(refuse("it is an export, and this needs the .cut.toml that it was made from"));
        }
        if bytes.starts_with(b"version https://git-lfs") {
            return Err(refuse("it is a Git LFS pointer").with_help("run `git lfs pull`"));
        }
        if bytes.len() as u64 > LARGEST {
            return Err(refuse(&format!("it is larger than the limit of {} MiB", LARGEST >> 20)));
        }
        let (text, encoding) = Encoding::decode(&bytes).map_err(refuse)?;
        Self::from_text(text, encoding, path.into())
    }

    /// As [`open`](Self::open), from text. `path` need not exist: it names the file in messages, and its
    /// folder is where relative paths start.
    pub fn parse(text: impl Into<String>, path: impl Into<PathBuf>) -> Result<Self, Problem> {
        let text = text.into();
        match text.strip_prefix('\u{feff}') {
            Some(text) => Self::from_text(text.into(), Encoding::utf8(true), path.into()),
            None => Self::from_text(text, Encoding::utf8(false), path.into()),
        }
    }

    fn from_text(text: String, encoding: Encoding, path: PathBuf) -> Result<Self, Problem> {
        let line_starts: Vec<_> = [0].into_iter().chain(text.match_indices('\n').map(|(end, _)| end + 1)).collect();
        match parse::parse(&text) {
            Ok((root, spot)) => Ok(Self {
                path: path.into(),
                root: root.clone(),
                origin: Arc::new(Origin { text, encoding, line_starts, root, spot }),
                language: None,
                anchoring: Default::default(),
                declarations: Default::default(),
            }),
            Err(error) => {
                let (line, column) = line_and_column(&text, &line_starts, error.span.start);
                Err(Problem { line, column, span: error.span, ..Problem::error(error.message).in_file(&path) })
            }
        }
    }

    /// The file that [`save`](Self::save) writes.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where the document's relative paths start.
    pub fn folder(&self) -> &Path {
        self.path().parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    /// Where a path that is written in the document leads, whatever its slashes and letter case.
    pub(crate) fn file(&self, written: &str) -> PathBuf {
        let written = crate::paths::with_separators(written);
        backlot_assets::find_file(self.folder(), &written).unwrap_or_else(|_| self.folder().join(written))
    }

    /// The text as it was read, without later edits. A [`Problem`]'s line, column and span refer to it.
    pub fn text(&self) -> &str {
        &self.origin.text
    }

    /// The text with the edits. Whatever they did not touch is as it was read, comments and line endings included.
    pub fn edited_text(&self) -> String {
        patch::patched(&self.origin, &self.root)
    }

    /// The edited text in the encoding that it was read in.
    #[doc(hidden)]
    pub fn to_bytes(&self) -> Vec<u8> {
        self.origin.encoding.encode(&self.edited_text())
    }

    /// Writes the edited text in the encoding that it was read in. The file is replaced in one step, so a failure
    /// leaves it as it was.
    pub fn save(&self) -> std::io::Result<()> {
        crate::write_atomically(self.path(), &self.to_bytes())
    }

    /// The top-level table.
    pub fn root(&self) -> &Value {
        &self.root
    }

    /// What is written at an address. Defaults are not filled in.
    pub fn get(&self, address: &Address) -> Option<&Value> {
        self.root.at(address)
    }

    /// Fills in a problem's file and place: its value's, or else that of the nearest thing around it that is written.
    pub(crate) fn locate(&self, problem: &mut Problem) {
        let origin = &*self.origin;
        let (mut value, mut spot, mut exact) = (&origin.root, &origin.spot, true);
        for step in problem.address.steps() {
            let Some((index, child)) = value.child(step) else {
                exact = false;
                break;
            };
            (value, spot) = (child, &spot.children[index]);
        }
        let at_key = problem.at_key || !exact || spot.form != Form::Inline;
        let span = if at_key && !spot.key.is_empty() { &spot.key } else { &spot.span };
        problem.file = self.path().into();
        (problem.line, problem.column) = line_and_column(&origin.text, &origin.line_starts, span.start);
        problem.span = first_line(&origin.text, span.clone());
    }
}

/// Two snapshots are equal when their paths and values are.
impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path && self.root == other.root
    }
}

/// Both count from 1, and the column counts characters.
fn line_and_column(text: &str, line_starts: &[usize], offset: usize) -> (usize, usize) {
    let line = line_starts.partition_point(|&start| start <= offset);
    (line, text[line_starts[line - 1]..offset].chars().count() + 1)
}

fn first_line(text: &str, span: Range<usize>) -> Range<usize> {
    span.start..text[span.clone()].find(['\r', '\n']).map_or(span.end, |length| span.start + length)
}
