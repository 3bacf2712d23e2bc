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
            files: vec![path.into()],
            pack: None,
            language: None,
            bounces: true,
        }
    }

    /// The one that [`Self::cutscene`] gives. `None` is the file's first.
    pub fn set_language(&mut self, language: Option<String>) {
        self.language = language;
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where the cutscene's relative paths start.
    pub fn folder(&self) -> &Path {
        self.pack.as_ref().map_or(folder_of(&self.path), Unpacked::folder)
    }

    /// The bytes of the `.cut`. A pack's files are in [`folder`](Self::folder) from then on.
    pub fn export(&mut self) -> Result<Vec<u8>, Failure> {
        let bytes = backlot_assets::read_file(&self.path)?;
        if !Unpacked::is_pack(&bytes) {
            return Ok(bytes);
        }
        let pack = Unpacked::new(&bytes).map_err(|cause| Failure::in_file(&self.path, cause))?;
        Ok(backlot_assets::read_file(&self.pack.insert(pack).export())?)
    }

    /// It holds the models that have been read.
    pub fn compiler(&mut self) -> &mut Compiler {
        &mut self.compiler
    }

    /// Reads the file as it is now, and prints its problems.
    pub fn cutscene(&mut self) -> Result<Cutscene, Failure> {
        crate::commands::language::in_language(self.read()?, self.language.as_deref())
    }

    fn read(&mut self) -> Result<Cutscene, Failure> {
        if is_export(&self.path) {
            let bytes = self.export()?;
            let cutscene = Cutscene::from_bytes(&bytes).map_err(|error| Failure::in_file(&self.path, error))?;
            let named = cutscene.roles().iter().map(|role| role.model()).chain(cutscene.dialogue_files());
            self.files = named.map(|name| self.folder().join(name)).chain([self.path.clone()]).collect();
            return Ok(cutscene);
        }
        let document = Document::open(&self.path)?;
        let compilation = self.compiler.compile(&document);
        compilation.problems.iter().for_each(|problem| messages::problem(problem, Some(&document)));
        self.files = compilation.files;
        compilation.cutscene.ok_or(Failure::Reported)
    }

    /// Loads the models and sounds of this file's cutscene.
    pub fn reel(&mut self, cutscene: Cutscene) -> Result<Reel, Failure> {
        let folder = self.folder().to_owned();
        let reel = self.library.prepare_with(cutscene, folder, |path| self.compiler.model(path))?;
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
        let folder = self.folder().to_owned();
        let reel = self.library.prepare_with(cutscene, folder, |path| self.compiler.model(path))?;
        self.order_for(&reel)
    }

    fn order_for(&mut self, reel: &Reel) -> Result<bounce::Order, Failure> {
        let folder = self.folder().to_owned();
        bounce::Order::new(reel, |model| self.compiler.model(folder.join(model))).map_err(Failure::input)
    }

    /// Everything whose change could change the reel.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(PathBuf::as_path).chain(self.library.files())
    }

    pub fn forget(&mut self, file: &Path) {
        self.compiler.forget(file);
        self.library.forget(file);
    }
}
