//! The Fyrox project that a scene belongs to, opened read-only from any working folder.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::future::ready;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use backlot_assets::{find_file, real_path};
use fyrox::asset::io::{ResourceIo, ResourceIoFuture};
use fyrox::asset::manager::ResourceManager;
use fyrox::asset::metadata::ResourceMetadata;
use fyrox::asset::registry::{RegistryContainer, RegistryContainerExt};
use fyrox::core::Uuid;
use fyrox::core::futures::executor::block_on;
use fyrox::core::io::FileError;
use fyrox::core::parking_lot::Mutex;
use fyrox::walkdir::WalkDir;

const REGISTRY: &str = "data/resources.registry";
/// The search for `.meta` files stops here, in case a scene lies loose in a huge folder.
const MOST_ENTRIES: usize = 200_000;

pub(super) struct Project {
    /// Where the paths in the project's files start.
    root: PathBuf,
    /// Where its resources are.
    data: PathBuf,
    asked_for: Mutex<(BTreeSet<PathBuf>, Instant)>,
}

impl Project {
    /// The nearest folder above the scene that has a registry, or else that holds the `data` folder which the scene is
    /// in, or else the scene's own.
    pub fn around(scene: &Path) -> Self {
        let scene = real_path(scene);
        let above = || scene.ancestors().skip(1);
        let registered = above().find(|folder| folder.join(REGISTRY).is_file()).map(|root| root.join("data"));
        let data = registered.or_else(|| above().find(|folder| folder.ends_with("data")).map(PathBuf::from));
        let own = scene.parent().unwrap_or(&scene);
        let root = data.as_deref().and_then(Path::parent).unwrap_or(own).into();
        Self {
            root,
            data: data.unwrap_or_else(|| own.into()),
            asked_for: Mutex::new((BTreeSet::new(), Instant::now())),
        }
    }

    /// Tells the manager where each resource is, and returns the scene's path as the project names it.
    pub fn register(&self, scene: &Path, resources: &ResourceManager) -> PathBuf {
        let within = |path: &Path| path.strip_prefix(&self.root).unwrap_or(path).to_owned();
        let mut paths = block_on(RegistryContainer::load_from_file(REGISTRY.as_ref(), self)).unwrap_or_default();
        // A .meta file moves with its resource, so it knows better than the registry.
        let entries = WalkDir::new(&self.data).sort_by_file_name().into_iter().flatten().take(MOST_ENTRIES);
        let described = |file: &Path| -> Option<(Uuid, PathBuf)> {
            file.extension().filter(|extension| *extension == ResourceMetadata::EXTENSION)?;
            let metadata = block_on(ResourceMetadata::load_from_file_async(file, self)).ok()?;
            Some((metadata.resource_id, within(&file.with_extension(""))))
        };
        paths.extend(entries.filter_map(|entry| described(entry.path())));
        self.asked_for.lock().0.clear();

        let state = resources.state();
        let mut registry = state.resource_registry.lock();
        registry.modify().set_container(paths);
        registry.status_flag().mark_as_loaded();
        within(&real_path(scene))
    }

    pub fn locate(&self, path: &Path) -> PathBuf {
        find_file(&self.root, &path.to_string_lossy()).unwrap_or_else(|_| self.root.join(path))
    }

    /// How long it is since a file was asked for.
    pub fn idle(&self) -> Duration {
        self.asked_for.lock().1.elapsed()
    }

    /// Those that were read, the scene first, and those that were missing.
    pub fn files(&self, scene: &Path) -> (Vec<PathBuf>, Vec<PathBuf>) {
        [self.locate(scene)].into_iter().chain(self.asked_for.lock().0.iter().cloned()).partition(|file| file.is_file())
    }
}

fn read_only() -> Result<(), FileError> {
    Err(FileError::Custom("Backlot does not write to a game's project".into()))
}

impl ResourceIo for Project {
    fn can_write(&self) -> bool {
        false
    }

    fn can_read_directories(&self) -> bool {
        false
    }

    fn load_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, Result<Vec<u8>, FileError>> {
        let file = self.locate(path);
        let bytes = backlot_assets::read_file(&file).map_err(|error| FileError::Custom(error.message().into()));
        let mut asked_for = self.asked_for.lock();
        asked_for.0.insert(file);
        asked_for.1 = Instant::now();
        Box::pin(ready(bytes))
    }

    fn write_file<'a>(&'a self, _: &'a Path, _: Vec<u8>) -> ResourceIoFuture<'a, Result<(), FileError>> {
        Box::pin(ready(read_only()))
    }

    fn write_file_sync(&self, _: &Path, _: &[u8]) -> Result<(), FileError> {
        read_only()
    }

    fn create_dir_all_sync(&self, _: &Path) -> Result<(), FileError> {
        read_only()
    }

    fn move_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> ResourceIoFuture<'a, Result<(), FileError>> {
        Box::pin(ready(read_only()))
    }

    fn delete_file<'a>(&'a self, _: &'a Path) -> ResourceIoFuture<'a, Result<(), FileError>> {
        Box::pin(ready(read_only()))
    }

    fn delete_file_sync(&self, _: &Path) -> Result<(), FileError> {
        read_only()
    }

    fn copy_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> ResourceIoFuture<'a, Result<(), FileError>> {
        Box::pin(ready(read_only()))
    }

    fn is_valid_file_name(&self, _: &OsStr) -> bool {
        true
    }

    fn exists<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.exists_sync(path)))
    }

    fn exists_sync(&self, path: &Path) -> bool {
        self.locate(path).exists()
    }

    fn is_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.locate(path).is_file()))
    }

    fn is_dir<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.locate(path).is_dir()))
    }
}
