//! Loading what a cutscene needs before it plays.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use backlot_assets::{Model, real_path};
use backlot_audio::Soundtrack;
use backlot_render::Prefab;
use backlot_timeline::{Cutscene, Role};

use crate::Error;

/// A cutscene with its models and sounds in memory. Nothing is read while it plays. It is cheap to clone.
#[derive(Clone)]
pub struct Reel {
    pub(crate) cutscene: Cutscene,
    /// One a role.
    pub(crate) parts: Vec<Part>,
    pub(crate) soundtrack: Soundtrack,
    pub(crate) subtitles: crate::subtitles::Subtitles,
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
    files: Vec<PathBuf>,
    nodes: HashMap<String, usize>,
}

impl Reel {
    pub fn cutscene(&self) -> &Cutscene {
        &self.cutscene
    }

    pub fn soundtrack(&self) -> &Soundtrack {
        &self.soundtrack
    }

    /// What its models could not show, each as `file: cause`.
    pub fn warnings(&self) -> Vec<String> {
        let of = |model: &Loaded| {
            model.prefab.warnings().iter().map(|text| format!("{}: {text}", model.path.display())).collect::<Vec<_>>()
        };
        let mut warnings: Vec<_> = self.parts.iter().flat_map(|part| of(&part.model)).collect();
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
    last_subtitles: crate::subtitles::Subtitles,
    language: Option<String>,
}

impl Library {
    /// Reels are made in this language from now on, with only its voices and fonts read. A cutscene that lacks it
    /// plays in its first.
    pub fn set_language(&mut self, language: &str) {
        self.language = Some(language.into());
    }

    /// Reads a `.cut` file and everything that it names.
    pub fn open(&mut self, path: impl AsRef<Path>) -> Result<Reel, Error> {
        let path = path.as_ref();
        let cutscene = Cutscene::from_bytes(&backlot_assets::read_file(path)?)
            .map_err(|cause| Error::Export { file: path.into(), cause })?;
        self.prepare(cutscene, path.parent().unwrap_or(Path::new("")))
    }

    /// Reads what a cutscene names. `folder` is that of the file which it came from.
    pub fn prepare(&mut self, cutscene: Cutscene, folder: impl AsRef<Path>) -> Result<Reel, Error> {
        self.prepare_with(cutscene, folder, |path| crate::load_model(path).map(Arc::new))
            .inspect(|reel| reel.soundtrack.prepare())
    }

    /// As [`prepare`](Self::prepare), with models from `load`. Everything that is missing is reported together.
    pub fn prepare_with<E: Display>(
        &mut self,
        cutscene: Cutscene,
        folder: impl AsRef<Path>,
        mut load: impl FnMut(&Path) -> Result<Arc<Model>, E>,
    ) -> Result<Reel, Error> {
        let folder = folder.as_ref();
        let cutscene = self.language.as_ref().and_then(|language| cutscene.in_language(language)).unwrap_or(cutscene);
        let (mut parts, mut errors) = (Vec::new(), Vec::<Error>::new());
        for role in cutscene.roles() {
            match self.model(&folder.join(role.model()), &mut load).and_then(|model| Part::new(role, model)) {
                Ok(part) => parts.push(part),
                Err(error) if errors.iter().any(|known| known.to_string() == error.to_string()) => {}
                Err(error) => errors.push(error),
            }
        }
        match self.last_soundtrack.reload(&cutscene, folder) {
            Ok(soundtrack) => self.last_soundtrack = soundtrack,
            Err(error) => errors.push(error.into()),
        }
        match self.last_subtitles.reload(&cutscene, folder) {
            Ok(subtitles) => self.last_subtitles = subtitles,
            Err(error) => errors.push(error),
        }
        match errors.len() {
            0 => Ok(Reel {
                cutscene,
                parts,
                soundtrack: self.last_soundtrack.clone(),
                subtitles: self.last_subtitles.clone(),
            }),
            1 => Err(errors.remove(0)),
            _ => Err(Error::Several(errors)),
        }
    }

    /// Drops the models that were made from a file, or that missed it, so that the next reel reads them again.
    pub fn forget(&mut self, file: impl AsRef<Path>) {
        let file = real_path(file.as_ref());
        self.models.retain(|_, model| !model.files.contains(&file));
    }

    /// Every file that the models were made from or missed, with links resolved.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.models.values().flat_map(|model| &model.files).map(PathBuf::as_path)
    }

    fn model<E: Display>(
        &mut self,
        path: &Path,
        load: &mut impl FnMut(&Path) -> Result<Arc<Model>, E>,
    ) -> Result<Arc<Loaded>, Error> {
        if let Some(known) = self.models.get(path) {
            return Ok(known.clone());
        }
        let model = load(path).map_err(|error| Error::Model(error.to_string()))?;
        let loaded = Arc::new(Loaded {
            prefab: Prefab::new(&model),
            path: path.into(),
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
