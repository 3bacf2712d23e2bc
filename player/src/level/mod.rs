//! Fyrox's own `.rgs` scenes, which only Fyrox can read, turned into plain models.

mod convert;
mod geometry;
mod material;
mod prefabs;
mod project;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use backlot_assets::{Error, ErrorKind, Model};
use fyrox::asset::manager::ResourceManager;
use fyrox::asset::state::ResourceState;
use fyrox::core::task::TaskPool;
use fyrox::core::visitor::Visitor;
use fyrox::engine::{Engine, EngineInitParams, SerializationContext};
use fyrox::gui::constructor::WidgetConstructorContainer;
use fyrox::scene::{Scene, SceneLoader};

use self::prefabs::Prefabs;
use self::project::Project;

/// Fyrox waits for ever on a texture or a sound whose loader has panicked.
const PATIENCE: Duration = Duration::from_secs(30);

/// Reads any model that [`backlot_assets::load`] does, and Fyrox scenes with their prefabs. It needs no display and
/// none of the game's scripts, and writes nothing.
pub fn load_model(path: &Path) -> Result<Model, Error> {
    match backlot_assets::load(path) {
        Err(error) if error.kind() == ErrorKind::FyroxScene => catch_unwind(AssertUnwindSafe(|| read(path)))
            .unwrap_or_else(|_| Err(damaged("Fyrox failed while reading it")))
            .map_err(|error| error.in_file(path)),
        other => other,
    }
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Damaged, format!("this Fyrox scene is damaged or cut short: {cause}"))
}

fn read(path: &Path) -> Result<Model, Error> {
    let bytes = backlot_assets::read_file(path)?;
    if bytes.starts_with(b"RG3D") {
        let message = "this scene was saved before Fyrox 1.0, which cannot read it; convert it with Fyrox's own editor";
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    let mut visitor = Visitor::load_from_memory(&bytes).map_err(damaged)?;

    let project = Arc::new(Project::around(path));
    let task_pool = Arc::new(TaskPool::new());
    let resources = ResourceManager::new(project.clone(), task_pool.clone());
    let path = project.register(path, &resources);
    // Making an engine is the only public way to give a resource manager its loaders.
    let engine = Engine::new(EngineInitParams {
        graphics_context_params: Default::default(),
        serialization_context: Arc::new(SerializationContext::new()),
        widget_constructors: Arc::new(WidgetConstructorContainer::default()),
        dyn_type_constructors: Default::default(),
        resource_manager: resources.clone(),
        task_pool,
    })
    .map_err(damaged)?;
    let prefabs = Prefabs::watch(&engine);
    let (nodes, types) = (engine.serialization_context.clone(), engine.dyn_type_constructors.clone());
    let loader = SceneLoader::load("Scene", nodes, types, resources.clone(), &mut visitor, Some(path.clone()))
        .map_err(damaged)?;
    let scene = finish(loader, &prefabs, &project)?;

    let mut model = convert::model(&scene, &resources, &project)?;
    (model.files, model.missing_files) = project.files(&path);
    for resource in resources.state().resources() {
        if let ResourceState::LoadError { path, error } = &resource.lock().state {
            let missing = model.missing_files.iter().any(|file| file.ends_with(path));
            let cause =
                if missing { format!("{} is missing", path.display()) } else { format!("{} {error}", path.display()) };
            model.warnings.push(format!("{}; the scene is shown without it", cause.trim()));
        }
    }
    model.conform()
}

fn finish(loader: SceneLoader, prefabs: &Prefabs, project: &Project) -> Result<Scene, Error> {
    let mut finishing = pin!(loader.finish());
    loop {
        if let Poll::Ready(scene) = finishing.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return Ok(scene);
        }
        if let Some(paths) = prefabs.deadlocked() {
            let names: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
            let message = format!("some of these prefabs contain each other: {}", names.join(", "));
            return Err(Error::new(ErrorKind::Damaged, message));
        }
        if project.idle() > PATIENCE {
            return Err(damaged("one of its resources never finishes loading"));
        }
        std::thread::sleep(Duration::from_millis(5));
    }
}
