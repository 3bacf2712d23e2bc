//! Finds and reads the files that a document names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use backlot_assets::{Image, Model, Panorama};
use backlot_timeline::Cutscene;

use super::Reader;
use crate::compiler::recordings::{self, Recording};
use crate::{Problem, paths};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct AssetFile {
    /// Where to read it.
    pub path: PathBuf,
    /// What a cutscene stores: with `/` and the disk's letter case, and relative to the document unless absolute.
    pub relative: String,
}

impl Reader<'_> {
    /// The file that is named here. A missing one is reported, with the nearest name in its folder.
    pub fn file(&self) -> Option<AssetFile> {
        let written = paths::with_separators(self.text()?);
        let folder = self.context.document.folder();
        match backlot_assets::find_file(folder, &written) {
            Ok(path) if path.is_file() => {
                self.depend_on([path.as_path()]);
                let inside = path.strip_prefix(folder).ok().filter(|_| Path::new(&written).is_relative());
                return Some(AssetFile { relative: paths::with_slashes(inside.unwrap_or(&path)), path });
            }
            Err(error) if error.kind() != backlot_assets::ErrorKind::NotFound => self.error(error.to_string()),
            Ok(_) => self.error(format!("`{written}` is a folder or a device, not a file")),
            Err(_) => {
                let nearest = paths::nearest_file(folder, &written);
                let problem = Problem::error(format!("missing file `{written}`")).suggesting(nearest.as_deref());
                self.report(match problem.help {
                    Some(_) => problem,
                    None => problem.with_help(format!("paths start at `{}`", paths::real(folder).display())),
                });
            }
        }
        self.depend_on([folder.join(&written).as_path()]);
        None
    }

    /// A file that need not exist. The compilation depends on it either way.
    pub fn file_if_there(&self, relative: &str) -> Option<AssetFile> {
        let path = self.context.document.folder().join(relative);
        self.depend_on([path.as_path()]);
        path.is_file().then(|| AssetFile { path, relative: relative.into() })
    }

    /// The model in the file that is named here. What its reader warned of is reported at this place.
    pub fn model(&self) -> Option<(AssetFile, Arc<Model>)> {
        let file = self.file()?;
        let loaded = self.context.library.borrow_mut().model(&file.path);
        let model = loaded.map_err(|error| self.error(error)).ok()?;
        self.depend_on(model.files.iter().chain(&model.missing_files).map(PathBuf::as_path));
        model.warnings.iter().for_each(|warning| self.warning(warning));
        Some((file, model))
    }

    /// The sound file that is named here.
    pub fn sound(&self) -> Option<(AssetFile, Arc<Recording>)> {
        let file = self.file()?;
        let recording = recordings::measure(&file.path).map_err(|error| self.error(error)).ok()?;
        Some((file, recording))
    }

    /// The font file that is named here, judged by its first bytes.
    pub fn font(&self) -> Option<AssetFile> {
        let (file, mut tag) = (self.file()?, [0; 4]);
        let read = std::fs::File::open(&file.path).and_then(|mut font| std::io::Read::read_exact(&mut font, &mut tag));
        if read.is_err() || ![b"\0\x01\0\0", b"OTTO", b"true", b"ttcf"].contains(&&tag) {
            self.error(format!("`{}` is not a TrueType or OpenType font", file.relative));
            return None;
        }
        Some(file)
    }

    /// The path of the image that is named here, once its header has been read.
    pub fn image(&self) -> Option<String> {
        self.readable(|path| Image::new(path.to_string_lossy(), backlot_assets::read_file(path)?).size().map(drop))
    }

    /// The path of the HDRI that is named here, once it has been read.
    pub fn panorama(&self) -> Option<String> {
        self.readable(|path| Panorama::load(path).map(drop))
    }

    fn readable(&self, read: impl FnOnce(&Path) -> Result<(), backlot_assets::Error>) -> Option<String> {
        self.value()?;
        self.memo((), || {
            let file = self.file()?;
            read(&file.path).map(|()| file.relative).map_err(|error| self.error(error.to_string())).ok()
        })
    }

    /// The source or export that is named here, with its paths starting where this document's do.
    /// Its own problems are reported at this place.
    pub fn cutscene(&self) -> Option<Cutscene> {
        let file = self.file()?;
        let inner = self.context.library.borrow_mut().cutscene(&file.path, self.context.document.path());
        self.depend_on(inner.files.iter().map(PathBuf::as_path));
        for problem in &inner.problems {
            let place = if problem.line > 0 { format!(":{}:{}", problem.line, problem.column) } else { String::new() };
            let message = format!("in `{}{place}`: {}", file.relative, problem.message);
            self.report(Problem { message, at_key: false, ..problem.clone() });
        }
        let from = paths::real(file.path.parent()?);
        let to = paths::real(self.context.document.folder());
        Some(inner.cutscene?.rebased(&|path| paths::rebase(path, &from, &to)))
    }

    fn depend_on<'p>(&self, files: impl IntoIterator<Item = &'p Path>) {
        self.context.log.borrow_mut().files.extend(files.into_iter().map(paths::real));
    }
}
