//! Loading what a cutscene needs before it plays.

mod pack;
mod resource;

use std::collections::HashMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use backlot_assets::bounce::Bake;
use backlot_assets::{Model, read_file, real_path};
use backlot_audio::Soundtrack;
use backlot_render::Prefab;
use backlot_timeline::{Cutscene, Role};
use fyrox::core::pool::Handle;
use fyrox::core::reflect::prelude::*;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;

pub use self::pack::Unpacked;
pub use self::resource::ReelResource;
use crate::picture::images::Pictures;
use crate::staging::Naming;
use crate::{Error, FileError, FileErrorKind};

/// A cutscene with its models and sounds in memory. Nothing is read while it plays. It is cheap to clone.
#[derive(Clone, Reflect)]
#[reflect(hide_all)]
pub struct Reel {
    pub(crate) cutscene: Cutscene,
    /// One a role, or `None` where the game must bind it.
    pub(crate) parts: Vec<Option<Part>>,
    pub(crate) soundtrack: Soundtrack,
    pub(crate) subtitles: crate::picture::subtitles::Subtitles,
    pub(crate) pictures: Pictures,
    pub(crate) trappings: crate::picture::treatment::Trappings,
    pub(crate) bounce: Option<Arc<crate::picture::bounce::Mixer>>,
}

/// The model that plays a role.
#[derive(Clone)]
pub(crate) struct Part {
    pub model: Arc<Loaded>,
    /// The model's node for each joint of the role's rig.
    pub joints: Vec<usize>,
}

pub(crate) struct Loaded {
    pub prefab: Prefab,
    path: PathBuf,
    /// With links and `..` resolved.
    real_path: PathBuf,
    files: Vec<PathBuf>,
    nodes: HashMap<String, usize>,
}

impl Reel {
    /// In the library's language, if it has that one.
    pub fn cutscene(&self) -> &Cutscene {
        &self.cutscene
    }

    #[doc(hidden)]
    pub fn soundtrack(&self) -> &Soundtrack {
        &self.soundtrack
    }

    /// What its models could not show, each as `file: cause`, and any letters that the subtitles' fonts lack.
    pub fn warnings(&self) -> Vec<String> {
        let of = |model: &Loaded| {
            model.prefab.warnings().iter().map(|text| format!("{}: {text}", model.path.display())).collect::<Vec<_>>()
        };
        let mut warnings: Vec<_> = self.parts.iter().flatten().flat_map(|part| of(&part.model)).collect();
        warnings.extend(self.subtitles.warning());
        warnings.sort();
        warnings.dedup();
        warnings
    }
}

impl std::fmt::Debug for Reel {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let roles: Vec<_> = self.cutscene.roles().iter().map(Role::name).collect();
        out.debug_struct("Reel")
            .field("duration", &self.cutscene.duration())
            .field("roles", &roles)
            .finish_non_exhaustive()
    }
}

/// Makes reels, on any thread, and keeps their models so that other roles and reels share the meshes and textures.
#[derive(Default)]
pub struct Library {
    models: HashMap<PathBuf, Arc<Loaded>>,
    last_soundtrack: Soundtrack,
    last_subtitles: crate::picture::subtitles::Subtitles,
    language: Option<String>,
    left_out: Vec<String>,
    last_pictures: Pictures,
    shelf: crate::picture::treatment::Shelf,
}

type Loader<'a> = &'a mut dyn FnMut(&Path) -> Result<Arc<Model>, FileError>;

fn read_model(path: &Path) -> Result<Arc<Model>, FileError> {
    crate::load_model(path).map(Arc::new)
}

impl Library {
    /// Reels are made in this language from now on, with only its voices and fonts read. A cutscene that lacks it
    /// plays in its first.
    pub fn set_language(&mut self, language: &str) {
        self.language = Some(language.into());
    }

    /// Reads no model for these roles, which the game has already and will [bind](crate::Staging::bind).
    #[must_use]
    pub fn without(mut self, roles: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.left_out.extend(roles.into_iter().map(Into::into));
        self
    }

    /// Reads a `.cut` file and everything that it names, or a pack.
    pub fn open(&mut self, path: impl AsRef<Path>) -> Result<Reel, Error> {
        self.load(&read_file(path.as_ref())?, path)
    }

    /// As [`open`](Self::open), for a file that is in memory. `path` names it in errors, and is where the paths in a
    /// `.cut` start; nothing need be there.
    pub fn load(&mut self, bytes: &[u8], path: impl AsRef<Path>) -> Result<Reel, Error> {
        let path = path.as_ref();
        if !Unpacked::is_pack(bytes) {
            return self.load_export(bytes, path);
        }
        let pack = Unpacked::new(bytes).map_err(|cause| Error::damaged(path, cause))?;
        // Its folder is about to go, so no later reel could share its models.
        let mut own = Self { language: self.language.clone(), ..Self::default() }.without(&self.left_out);
        let export = read_file(&pack.export()).map_err(Error::File);
        let reel = export.and_then(|bytes| own.load_export(&bytes, &pack.export()));
        reel.map_err(|error| error.retold(&|text| pack.retell(text, path)))
    }

    fn load_export(&mut self, bytes: &[u8], path: &Path) -> Result<Reel, Error> {
        let cutscene = Cutscene::from_bytes(bytes).map_err(|cause| Error::Export { file: path.into(), cause })?;
        let bake = cutscene.has_bounce().then(|| Bake::load(&Bake::path_beside(path))).transpose();
        match (self.prepare(cutscene, path.parent().unwrap_or(Path::new(""))), bake) {
            (Ok(reel), Ok(bake)) => Ok(reel.with_bounce(bake.map(Arc::new))),
            (reel, bake) => Err(Error::joined(reel.err().into_iter().chain(bake.err().map(Error::File)))),
        }
    }

    /// Reads what a cutscene names, but no bounce light. `folder` is that of the file which it came from.
    #[doc(hidden)]
    pub fn prepare(&mut self, cutscene: Cutscene, folder: impl AsRef<Path>) -> Result<Reel, Error> {
        self.gather(cutscene, folder.as_ref(), &mut read_model).inspect(|reel| reel.soundtrack.prepare())
    }

    /// As [`prepare`](Self::prepare), with models from `load`, whose errors name their files.
    #[doc(hidden)]
    pub fn prepare_with<E: Display>(
        &mut self,
        cutscene: Cutscene,
        folder: impl AsRef<Path>,
        mut load: impl FnMut(&Path) -> Result<Arc<Model>, E>,
    ) -> Result<Reel, Error> {
        let unreadable = |error: E| FileError::new(FileErrorKind::Unreadable, error.to_string());
        self.gather(cutscene, folder.as_ref(), &mut |path| load(path).map_err(unreadable))
    }

    /// Everything that is missing is reported together.
    fn gather(&mut self, cutscene: Cutscene, folder: &Path, load: Loader) -> Result<Reel, Error> {
        let cutscene = self.language.as_ref().and_then(|language| cutscene.in_language(language)).unwrap_or(cutscene);
        let (mut parts, mut errors) = (Vec::new(), Vec::<Error>::new());
        for role in cutscene.roles() {
            if self.left_out.iter().any(|given| Naming::of(given, role).is_some()) {
                parts.push(None);
                continue;
            }
            match self.model(&folder.join(role.model()), load).and_then(|model| Part::new(role, model)) {
                Ok(part) => parts.push(Some(part)),
                Err(error) => errors.push(error),
            }
        }
        let trappings = self.shelf.take(&cutscene, folder, &mut errors);
        errors.extend(self.last_pictures.reload(&cutscene, folder));
        match self.last_soundtrack.reload(&cutscene, folder) {
            Ok(soundtrack) => self.last_soundtrack = soundtrack,
            Err(unread) => errors.extend(unread.into_iter().map(Error::File)),
        }
        match self.last_subtitles.reload(&cutscene, folder) {
            Ok(subtitles) => self.last_subtitles = subtitles,
            Err(unread) => errors.extend(unread),
        }
        Error::of_all(errors)?;
        Ok(Reel {
            cutscene,
            parts,
            soundtrack: self.last_soundtrack.clone(),
            subtitles: self.last_subtitles.clone(),
            pictures: self.last_pictures.clone(),
            trappings,
            bounce: None,
        })
    }

    /// Adds a model to a graph, at rest, for the game to own. It looks as it does in the studio, and shares its meshes
    /// with this library's reels.
    pub fn spawn(&mut self, path: impl AsRef<Path>, graph: &mut Graph) -> Result<Handle<Node>, Error> {
        let model = self.model(path.as_ref(), &mut read_model)?;
        let name = path.as_ref().file_stem().unwrap_or_default().to_string_lossy();
        Ok(model.prefab.instantiate(graph, &name, graph.root()).root)
    }

    /// Drops the models that were made from a file, or that missed it, so that the next reel reads them again.
    #[doc(hidden)]
    pub fn forget(&mut self, file: impl AsRef<Path>) {
        let file = real_path(file.as_ref());
        self.last_pictures.forget(&file);
        self.shelf.forget(&file);
        self.models.retain(|_, model| !model.files.contains(&file));
    }

    /// Every file that the models were made from or missed, with links resolved.
    #[doc(hidden)]
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.models.values().flat_map(|model| &model.files).map(PathBuf::as_path).chain(self.shelf.files())
    }

    fn model(&mut self, path: &Path, load: Loader) -> Result<Arc<Loaded>, Error> {
        if let Some(known) = self.models.get(path) {
            return Ok(known.clone());
        }
        let real = real_path(path);
        if let Some(known) = self.models.values().find(|known| known.real_path == real) {
            return Ok(known.clone());
        }
        let model = load(path)?;
        let loaded = Arc::new(Loaded {
            prefab: Prefab::new(&model),
            path: path.into(),
            real_path: real,
            files: model.files.iter().chain(&model.missing_files).map(|file| real_path(file)).collect(),
            nodes: model.nodes.iter().map(|node| node.name.clone()).zip(0..).collect(),
        });
        self.models.insert(path.into(), loaded.clone());
        Ok(loaded)
    }
}

impl Part {
    /// Joints bind by name.
    fn new(role: &Role, model: Arc<Loaded>) -> Result<Self, Error> {
        let names = role.rig().names();
        match names.iter().map(|name| model.nodes.get(name).copied()).collect() {
            Some(joints) => Ok(Self { model, joints }),
            None => Err(Error::MissingJoints {
                model: model.path.clone(),
                role: role.name().into(),
                joints: names.iter().filter(|name| !model.nodes.contains_key(*name)).cloned().collect(),
            }),
        }
    }
}

impl std::fmt::Debug for Library {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Library").field("models", &self.models.keys()).finish_non_exhaustive()
    }
}
