//! The file that `backlot new` writes.

pub(crate) mod casting;
pub(crate) mod location;
mod script;
mod staging;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use backlot_assets::Model;

use crate::paths::{nearest_file, real, rebase, with_slashes};
use crate::read::is_name;
use crate::{Compiler, Problem};

/// A model that the new file names.
struct Listed {
    name: String,
    /// Relative to the new file.
    path: String,
    model: Arc<Model>,
}

/// A commented source for `file` that already shows the sets and the named actors, lit and framed.
/// The models' paths may be absolute or start at the current folder; the text has them relative to `file`.
#[doc(hidden)]
pub fn starter(
    compiler: &mut Compiler,
    file: &Path,
    sets: &[PathBuf],
    actors: &[(String, PathBuf)],
) -> Result<String, Problem> {
    let folder = real(file.parent().unwrap_or(Path::new("")));
    let mut list = |name: String, path: &Path| {
        let (path, model) = load(compiler, path)?;
        let within = real(path.parent().unwrap_or(Path::new("")));
        let path = rebase(&path.file_name().unwrap_or_default().to_string_lossy(), &within, &folder);
        Ok::<_, Problem>(Listed { name, path, model })
    };
    let (mut names, mut listed_actors, mut listed_sets) = (HashSet::new(), Vec::new(), Vec::new());
    for (name, path) in actors {
        if !is_name(name) {
            return Err(
                Problem::error(format!("`{name}` cannot be a name")).with_help("a name is not empty and has no `/`")
            );
        }
        if !names.insert(name.clone()) {
            return Err(Problem::error(format!("two actors are called `{name}`")));
        }
        listed_actors.push(list(name.clone(), path)?);
    }
    for path in sets {
        listed_sets.push(list(set_name(path, &mut names), path)?);
    }
    let plan = staging::plan(&listed_sets, &listed_actors);
    Ok(script::write(&file.file_name().unwrap_or_default().to_string_lossy(), &listed_sets, &listed_actors, &plan))
}

pub(crate) fn load(compiler: &mut Compiler, path: &Path) -> Result<(PathBuf, Arc<Model>), Problem> {
    let (here, written) = (Path::new(""), with_slashes(path));
    let found = backlot_assets::find_file(here, &written).map_err(|_| {
        Problem::error(format!("missing file `{written}`")).suggesting(nearest_file(here, &written).as_deref())
    })?;
    let model = compiler.model(&found).map_err(|error| Problem::error(error).in_file(&found))?;
    Ok((found, model))
}

/// The file's name in plain letters, numbered if that is taken.
pub(crate) fn set_name(path: &Path, taken: &mut HashSet<String>) -> String {
    let stem = path.file_prefix().unwrap_or_default().to_string_lossy().to_lowercase();
    let words: Vec<_> = stem.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let plain = if words.is_empty() { "set".into() } else { words.join("_") };
    let numbered = (2..).map(|number| format!("{plain}_{number}"));
    [plain.clone()].into_iter().chain(numbered).find(|name| taken.insert(name.clone())).unwrap_or_default()
}
