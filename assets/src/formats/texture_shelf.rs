//! Gathers a model's images, each once, and stands in for those that cannot be used.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::files::find_companion;
use crate::{ErrorKind, Image, Model, Pixels, read_file};

/// What a texture is for, which decides what replaces a missing one.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// Gets a placeholder that cannot be overlooked.
    BaseColor,
    /// Is left out: checks in a normal or roughness map would only mislead.
    Other,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    /// A name as the model wrote it.
    File(String),
    /// The reader's own number for it.
    Embedded(usize),
}

#[derive(Default)]
pub(crate) struct TextureShelf {
    known: HashMap<Source, Option<usize>>,
    placeholder: Option<usize>,
}

impl TextureShelf {
    /// The image's index in the model. `fetch` is called once for a source, and its failure becomes a warning.
    pub(crate) fn image(
        &mut self,
        model: &mut Model,
        source: Source,
        purpose: Purpose,
        fetch: impl FnOnce(&mut Model) -> Result<Image>,
    ) -> Option<usize> {
        let found = *self.known.entry(source).or_insert_with(|| {
            match fetch(model).and_then(|image| image.size().map(|_| image)) {
                Ok(image) => {
                    model.images.push(image);
                    Some(model.images.len() - 1)
                }
                Err(error) => {
                    let outcome =
                        if purpose == Purpose::BaseColor { "a placeholder is used" } else { "it is left out" };
                    model.warn(format!("texture {error}; {outcome}"));
                    None
                }
            }
        });
        if found.is_some() || purpose == Purpose::Other {
            return found;
        }
        if self.placeholder.is_none() {
            model.images.push(Image::from_pixels("placeholder", &Pixels::placeholder()).ok()?);
            self.placeholder = Some(model.images.len() - 1);
        }
        self.placeholder
    }
}

/// Reads a file that `owner` names, under the first of its spellings that exists, and notes it in the model.
pub(crate) fn read_companion(model: &mut Model, owner: &Path, spellings: &[&str]) -> Result<(PathBuf, Vec<u8>)> {
    let mut tries = spellings.iter().map(|written| find_companion(owner, written));
    let first = tries.next().unwrap_or_else(|| find_companion(owner, ""));
    let path = first.or_else(|error| tries.find(Result::is_ok).unwrap_or(Err(error))).inspect_err(|error| {
        if error.kind() == ErrorKind::NotFound {
            model.missing_files.push(error.file().to_owned());
        }
    })?;
    if !model.files.contains(&path) {
        model.files.push(path.clone());
    }
    read_file(&path).map(|bytes| (path, bytes))
}

pub(crate) fn read_image(model: &mut Model, owner: &Path, spellings: &[&str]) -> Result<Image> {
    read_companion(model, owner, spellings).map(|(path, bytes)| Image::new(path.display().to_string(), bytes))
}
