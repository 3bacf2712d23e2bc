//! A source or an export on disk, and the way from it to something that plays.

use std::io::Read;
use std::path::{Path, PathBuf};

use backlot_assets::bounce::Bake;
use backlot_authoring::{Compiler, Document};
pub use backlot_player::load_model;
use backlot_player::{Library, Reel, Unpacked};
use backlot_timeline::Cutscene;

use crate::failure::Failure;
use crate::{bounce, messages};

pub struct Project {
    path: PathBuf,
    compiler: Compiler,
    library: Library,
    /// What the last reading of the cutscene needed.
    files: Vec<PathBuf>,
    language: Option<String>,
    /// The `.cut` that was last read, and the pack that it was in.
    export: Option<Vec<u8>>,
    pack: Option<Unpacked>,
    /// Whether reels get their bounce light, which a draft and a sound file do without.
    pub bounces: bool,
}

/// One that reads all the formats that the studio does.
pub fn compiler() -> Compiler {
    let mut compiler = Compiler::default();
    compiler.set_loader(load_model);
    compiler
}

/// A `.cut` or a pack, by its first bytes, or by its name when those are damaged.
pub fn is_export(path: &Path) -> bool {
    let mut start = Vec::new();
    let read =
        path.is_file() && std::fs::File::open(path).and_then(|file| file.take(64).read_to_end(&mut start)).is_ok();
    (read && (backlot_timeline::is_export(&start) || Unpacked::is_pack(&start))) || has_extension(path, "cut")
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// Where a file's relative paths start.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

/// For commands that cannot work on an export.
pub fn require_source(path: &Path) -> Result<(), Failure> {
    match is_export(path) && path.is_file() {
        true => Err(Failure::in_file(path, "this is an export; give the .cut.toml that it was made from")),
        false => Ok(()),
    }
}

impl Project {
    pub fn new(path: &Path) -> Self {
        Self {
            path: path.into(),
            compiler: compiler(),
            library: Library::default(),
            files: Vec::new(),
            export: None,
            pack: None,
            language: None,
            bounces: true,
        }
    }

    /// The one that [`Self::cutscene`] gives. `None` is the file's first.
    pub fn in_language(self, language: Option<String>) -> Self {
        Self { language, ..self }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where the cutscene's relative paths start.
    pub fn folder(&self) -> &Path {
        self.pack.as_ref().map_or(folder_of(&self.path), Unpacked::folder)
    }

    /// The bytes of the `.cut`, once an export or a pack has been read.
    pub fn export(&self) -> Option<&[u8]> {
        self.export.as_deref()
    }

    /// It holds the models that have been read.
    pub fn compiler(&mut self) -> &mut Compiler {
        &mut self.compiler
    }

    /// Reads the file as it is now, and prints its problems.
    pub fn cutscene(&mut self) -> Result<Cutscene, Failure> {
        let cutscene = if is_export(&self.path) { self.read_export()? } else { self.compile()? };
        let Some(language) = &self.language else { return Ok(cutscene) };
        cutscene.in_language(language).ok_or_else(|| {
            let known = cutscene.languages().collect::<Vec<_>>().join(", ");
            let known = if known.is_empty() { "it names no languages".into() } else { format!("it has {known}") };
            Failure::Usage(format!("--language: the cutscene is not in `{}`; {known}", language.escape_debug()))
        })
    }

    fn read_export(&mut self) -> Result<Cutscene, Failure> {
        let bytes = backlot_assets::read_file(&self.path)?;
        let pack = Unpacked::is_pack(&bytes).then(|| Unpacked::new(&bytes)).transpose();
        let pack = pack.map_err(|cause| Failure::in_file(&self.path, cause))?;
        if std::mem::replace(&mut self.pack, pack).is_some() {
            // All that they hold came from a folder that has just been removed.
            (self.compiler, self.library) = (compiler(), Library::default());
        }
        let bytes = self.pack.as_ref().map_or(Ok(bytes), |pack| backlot_assets::read_file(&pack.export()))?;
        let cutscene = Cutscene::from_bytes(&bytes).map_err(|error| Failure::in_file(&self.path, error))?;
        self.files = cutscene.files().iter().map(|name| self.folder().join(name)).collect();
        self.export = Some(bytes);
        Ok(cutscene)
    }

    fn compile(&mut self) -> Result<Cutscene, Failure> {
        let document = Document::open(&self.path)?;
        let compilation = self.compiler.compile(&document);
        compilation.problems.iter().for_each(|problem| messages::problem(problem, Some(&document)));
        self.files = compilation.files;
        compilation.cutscene.ok_or(Failure::Reported)
    }

    /// Loads the models and sounds of this file's cutscene.
    pub fn reel(&mut self, cutscene: Cutscene) -> Result<Reel, Failure> {
        let reel = self.prepare(cutscene)?;
        // A source's were among its problems.
        if is_export(&self.path) {
            reel.warnings().iter().for_each(messages::warning);
        }
        let bake = if self.bounces && reel.cutscene().has_bounce() { Some(self.bake(&reel)?) } else { None };
        Ok(reel.with_bounce(bake.map(Into::into)))
    }

    /// From beside an export, or else from the cache, or else made now.
    fn bake(&mut self, reel: &Reel) -> Result<Bake, Failure> {
        let beside = Bake::path_beside(&self.pack.as_ref().map_or(self.path.clone(), Unpacked::export));
        if is_export(&self.path) && beside.exists() {
            self.files.push(beside.clone());
            return Ok(Bake::load(&beside)?);
        }
        Ok(self.order_for(reel)?.fulfil(false).0)
    }

    pub fn bounce_order(&mut self, cutscene: Cutscene) -> Result<bounce::Order, Failure> {
        let reel = self.prepare(cutscene)?;
        self.order_for(&reel)
    }

    fn prepare(&mut self, cutscene: Cutscene) -> Result<Reel, Failure> {
        let folder = self.folder().to_owned();
        Ok(self.library.prepare_with(cutscene, folder, |path| self.compiler.model(path))?)
    }

    fn order_for(&mut self, reel: &Reel) -> Result<bounce::Order, Failure> {
        let folder = self.folder().to_owned();
        bounce::Order::new(reel, |model| self.compiler.model(folder.join(model))).map_err(Failure::input)
    }

    /// Everything whose change could change the reel. A pack stands for all that is in it.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let needed = self.files.iter().map(PathBuf::as_path).chain(self.library.files());
        needed.filter(|_| self.pack.is_none()).chain([self.path.as_path()])
    }

    pub fn forget(&mut self, file: &Path) {
        self.compiler.forget(file);
        self.library.forget(file);
    }
}
