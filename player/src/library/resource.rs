//! A reel as one of Fyrox's resources, loaded in the background.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use backlot_timeline::compiled::Parts;
use backlot_timeline::{Cutscene, Time};
use fyrox::asset::io::ResourceIo;
use fyrox::asset::loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader};
use fyrox::asset::manager::ResourceManager;
use fyrox::asset::state::LoadError;
use fyrox::asset::{Resource, ResourceData};
use fyrox::core::TypeUuidProvider;
use fyrox::core::parking_lot::Mutex;
use fyrox::core::uuid::{Uuid, uuid};
use fyrox::core::visitor::{Visit, VisitResult, Visitor};

use crate::{Library, Reel};

/// A `.cut` or a pack, from `resource_manager.request(path)` after [`Library::register`]. It is ok once all that the
/// cutscene needs is in memory.
pub type ReelResource = Resource<Reel>;

impl Library {
    /// Makes this the library that a resource manager loads `.cut` and `.zip` files with, on its own threads. Call it in
    /// a plugin's `register`. A model that no reel uses any more is freed at the next load.
    pub fn register(self, resources: &ResourceManager) {
        if resources.add_loader(ReelLoader(Arc::new(Mutex::new(self)))).is_none() {
            resources.state().constructors_container.add::<Reel>();
        }
    }
}

struct ReelLoader(Arc<Mutex<Library>>);

impl ResourceLoader for ReelLoader {
    fn extensions(&self) -> &[&str] {
        &["cut", "zip"]
    }

    fn data_type_uuid(&self) -> Uuid {
        <Reel as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        let library = self.0.clone();
        Box::pin(async move {
            let unreadable = |error| LoadError::new(format!("{}: cannot be read: {error}", path.display()));
            let bytes = io.load_file(&path).await.map_err(unreadable)?;
            let mut library = library.lock();
            let reel = library.load(&bytes, &path);
            // The game cannot reach this library to drop it, so it keeps only what some reel still uses.
            library.models.retain(|_, model| Arc::strong_count(model) > 1);
            reel.map(LoaderPayload::new).map_err(|error| LoadError::new(error.to_string()))
        })
    }
}

impl TypeUuidProvider for Reel {
    fn type_uuid() -> Uuid {
        uuid!("6d1c0b7e-52a4-4f0b-9c39-b7a0c1d4e8f2")
    }
}

impl ResourceData for Reel {
    fn type_uuid(&self) -> Uuid {
        <Self as TypeUuidProvider>::type_uuid()
    }

    fn save(&mut self, _: &Path) -> Result<(), Box<dyn std::error::Error>> {
        Err("a cutscene is written by `backlot export`".into())
    }

    fn can_be_saved(&self) -> bool {
        false
    }

    fn try_clone_box(&self) -> Option<Box<dyn ResourceData>> {
        Some(Box::new(self.clone()))
    }
}

/// A scene or a saved game holds only which resource it is.
impl Visit for Reel {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        visitor.enter_region(name).map(drop)
    }
}

/// An empty cutscene that ends at once, since Fyrox needs a default for every resource.
impl Default for Reel {
    fn default() -> Self {
        let empty = Cutscene::from_parts(Parts { duration: Time::from_ticks(1), ..Parts::default() });
        Library::default().prepare(empty, "").expect("it names no file")
    }
}
