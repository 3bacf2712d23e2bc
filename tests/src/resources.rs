//! Fyrox's own loaders, with no window and nothing written.

use std::ffi::OsStr;
use std::future::ready;
use std::path::Path;
use std::sync::Arc;

use fyrox::asset::io::{ResourceIo, ResourceIoFuture};
use fyrox::asset::manager::ResourceManager;
use fyrox::core::io::FileError;
use fyrox::core::task::TaskPool;
use fyrox::engine::{Engine, EngineInitParams, SerializationContext};
use fyrox::gui::constructor::WidgetConstructorContainer;

/// A resource manager as a game has it, but for absolute paths.
pub fn resource_manager() -> ResourceManager {
    // Fyrox's log would go around the test runner's capture.
    fyrox::core::log::Log::enable_writing_to_stdout(false);
    let task_pool = Arc::new(TaskPool::new());
    let resources = ResourceManager::new(Arc::new(ReadOnly), task_pool.clone());
    resources.state().resource_registry.lock().status_flag().mark_as_loaded();
    let engine = Engine::new(EngineInitParams {
        graphics_context_params: Default::default(),
        serialization_context: Arc::new(SerializationContext::new()),
        widget_constructors: Arc::new(WidgetConstructorContainer::default()),
        dyn_type_constructors: Default::default(),
        resource_manager: resources,
        task_pool,
    });
    engine.unwrap().resource_manager.clone()
}

struct ReadOnly;

fn refusal() -> Result<(), FileError> {
    Err(FileError::Custom("tests write no resources".into()))
}

impl ResourceIo for ReadOnly {
    fn can_write(&self) -> bool {
        false
    }

    fn can_read_directories(&self) -> bool {
        false
    }

    fn load_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, Result<Vec<u8>, FileError>> {
        Box::pin(ready(std::fs::read(path).map_err(FileError::from)))
    }

    fn write_file<'a>(&'a self, _: &'a Path, _: Vec<u8>) -> ResourceIoFuture<'a, Result<(), FileError>> {
        Box::pin(ready(refusal()))
    }

    fn write_file_sync(&self, _: &Path, _: &[u8]) -> Result<(), FileError> {
        refusal()
    }

    fn create_dir_all_sync(&self, _: &Path) -> Result<(), FileError> {
        refusal()
    }

    fn move_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> ResourceIoFuture<'a, Result<(), FileError>> {
        Box::pin(ready(refusal()))
    }

    fn delete_file<'a>(&'a self, _: &'a Path) -> ResourceIoFuture<'a, Result<(), FileError>> {
        Box::pin(ready(refusal()))
    }

    fn delete_file_sync(&self, _: &Path) -> Result<(), FileError> {
        refusal()
    }

    fn copy_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> ResourceIoFuture<'a, Result<(), FileError>> {
        Box::pin(ready(refusal()))
    }

    fn is_valid_file_name(&self, _: &OsStr) -> bool {
        true
    }

    fn exists<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(path.exists()))
    }

    fn exists_sync(&self, path: &Path) -> bool {
        path.exists()
    }

    fn is_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(path.is_file()))
    }

    fn is_dir<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(path.is_dir()))
    }
}
