//! The files that compilations have read, kept until they change.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use backlot_assets::Model;
use backlot_timeline::Cutscene;
use backlot_timeline::compiled::Nested;

use super::compile;
use crate::paths::real;
use crate::read::Memos;
use crate::{Compilation, Document, Problem};

pub(crate) type Loader<T> = Box<dyn Fn(&Path) -> Result<T, String> + Send + Sync>;

/// Everything is kept under its [`real`] path. Failures are not kept.
#[derive(Default)]
pub(crate) struct Library {
    pub model_loader: Option<Loader<Model>>,
    /// Each with the files that it was read from, and those that it lacked.
    models: HashMap<PathBuf, (Arc<Model>, Vec<PathBuf>)>,
    cutscenes: HashMap<PathBuf, Compilation>,
    /// The documents whose compilation is waiting on a nested one, outermost first.
    waiting: Vec<PathBuf>,
}

impl Library {
    pub fn loaded_model(&self, path: &Path) -> Option<Arc<Model>> {
        self.models.get(&real(path)).map(|(model, _)| model.clone())
    }

    pub fn model(&mut self, path: &Path) -> Result<Arc<Model>, String> {
        let key = real(path);
        if let Some((model, _)) = self.models.get(&key) {
            return Ok(model.clone());
        }
        let model = Arc::new(match &self.model_loader {
            Some(load) => load(path)?,
            None => backlot_assets::load(path).map_err(|error| error.to_string())?,
        });
        let companions = model.files.iter().chain(&model.missing_files);
        let files = companions.map(|file| real(file)).chain([key.clone()]).collect();
        self.models.insert(key, (model.clone(), files));
        Ok(model)
    }

    /// Compiles or decodes the cutscene at `path`, which the document `outer` nests.
    pub fn cutscene(&mut self, path: &Path, outer: &Path) -> Compilation {
        let key = real(path);
        self.waiting.push(real(outer));
        let inner = if self.waiting.contains(&key) {
            Compilation::failed(Problem::error("a cutscene cannot be placed inside itself"), path)
        } else if self.waiting.len() > Nested::DEEPEST {
            Compilation::failed(
                Problem::error(format!("cutscenes are nested more than {} deep", Nested::DEEPEST)),
                path,
            )
        } else if let Some(known) = self.cutscenes.get(&key) {
            known.clone()
        } else {
            let inner = self.read_cutscene(path);
            self.cutscenes.insert(key, inner.clone());
            inner
        };
        self.waiting.pop();
        if self.waiting.is_empty() {
            // A failure is kept only while the outermost document needs it, since it may be due to the way there.
            self.cutscenes.retain(|_, known| known.cutscene.is_some());
        }
        inner
    }

    fn read_cutscene(&mut self, path: &Path) -> Compilation {
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("cut")) {
            let bytes = backlot_assets::read_file(path).map_err(|error| error.message().to_owned());
            return match bytes.and_then(|bytes| Cutscene::from_bytes(&bytes).map_err(|error| error.to_string())) {
                Ok(cutscene) => Compilation { cutscene: Some(cutscene), problems: Vec::new(), files: vec![real(path)] },
                Err(error) => Compilation::failed(Problem::error(error), path),
            };
        }
        match Document::open(path) {
            Ok(document) => compile(&document, self, &mut Memos::default()),
            Err(problem) => Compilation::failed(problem, path),
        }
    }

    /// Drops what was read from a file, or from anywhere under a folder.
    pub fn forget(&mut self, path: &Path) {
        let includes = |files: &[PathBuf]| files.iter().any(|file| file.starts_with(path));
        self.models.retain(|_, (_, files)| !includes(files));
        self.cutscenes.retain(|_, compilation| !includes(&compilation.files));
    }

    pub fn clear(&mut self) {
        self.forget(Path::new(""));
    }
}
