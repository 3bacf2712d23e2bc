//! Watching Fyrox load a scene's prefabs, since it waits for ever on those that contain each other.

use std::collections::HashMap;
use std::future::poll_fn;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake, Waker};

use fyrox::asset::io::ResourceIo;
use fyrox::asset::loader::{BoxedLoaderFuture, ResourceLoader};
use fyrox::asset::manager::ResourceManager;
use fyrox::asset::state::LoadError;
use fyrox::core::Uuid;
use fyrox::core::parking_lot::Mutex;
use fyrox::engine::Engine;
use fyrox::resource::model::loader::ModelLoader;

/// For each prefab that has had to wait, the alarm of its last wait.
type Alarms = Arc<Mutex<HashMap<PathBuf, Arc<Alarm>>>>;

pub(super) struct Prefabs {
    resources: ResourceManager,
    alarms: Alarms,
}

impl Prefabs {
    pub fn watch(engine: &Engine) -> Self {
        let (resources, alarms) = (engine.resource_manager.clone(), Alarms::default());
        let stock = ModelLoader {
            resource_manager: resources.clone(),
            serialization_context: engine.serialization_context.clone(),
            dyn_type_constructors: engine.dyn_type_constructors.clone(),
            default_import_options: Default::default(),
        };
        resources.state().loaders.lock().try_replace::<ModelLoader, _>(Watched { stock, alarms: alarms.clone() });
        Self { resources, alarms }
    }

    /// Everything that is still loading, if all of it waits for something else: then none of it can ever go on.
    pub fn deadlocked(&self) -> Option<Vec<PathBuf>> {
        // An alarm that is silent before and after the list is made shows that its prefab did not run in between.
        let alarms = self.alarms.lock().clone();
        let all = self.resources.state().resources();
        let loading = all.iter().filter(|resource| resource.is_loading());
        let paths = loading.map(|resource| self.resources.uuid_to_resource_path(resource.resource_uuid()));
        let mut paths: Vec<_> = paths.collect::<Option<_>>()?;
        paths.sort();
        let is_waiting = |path: &PathBuf| alarms.get(path).is_some_and(|alarm| !alarm.has_rung.load(Ordering::SeqCst));
        (!paths.is_empty() && paths.iter().all(is_waiting)).then_some(paths)
    }
}

/// The loaders hold the manager that holds them, which would keep its resources and its threads for ever.
impl Drop for Prefabs {
    fn drop(&mut self) {
        let loaders = self.resources.state().loaders.clone();
        *loaders.lock() = Default::default();
    }
}

struct Alarm {
    has_rung: AtomicBool,
    task: Waker,
}

impl Wake for Alarm {
    fn wake(self: Arc<Self>) {
        self.has_rung.store(true, Ordering::SeqCst);
        self.task.wake_by_ref();
    }
}

struct Watched {
    stock: ModelLoader,
    alarms: Alarms,
}

impl ResourceLoader for Watched {
    fn extensions(&self) -> &[&str] {
        self.stock.extensions()
    }

    fn data_type_uuid(&self) -> Uuid {
        self.stock.data_type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        let (mut loading, alarms) = (self.stock.load(path.clone(), io), self.alarms.clone());
        Box::pin(poll_fn(move |context| {
            if let Some(last) = alarms.lock().remove(&path) {
                last.has_rung.store(true, Ordering::SeqCst);
            }
            let alarm = Arc::new(Alarm { has_rung: false.into(), task: context.waker().clone() });
            let waker = Waker::from(alarm.clone());
            // A loader that panics would leave its resource loading for ever.
            let polled = catch_unwind(AssertUnwindSafe(|| loading.as_mut().poll(&mut Context::from_waker(&waker))));
            let polled = polled.unwrap_or_else(|_| Poll::Ready(Err(LoadError::new("is damaged".to_owned()))));
            if polled.is_pending() {
                alarms.lock().insert(path.clone(), alarm);
            }
            polled
        }))
    }
}
