//! Reading the images, colour tables and fonts of a treatment, each once.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use backlot_assets::{ErrorKind, Lut, read_file, real_path};
use backlot_render::{Font, Fonts, Kit, KitItem, Sprite};
use backlot_timeline::Cutscene;
use backlot_timeline::treatment::FileUse;
use glam::UVec2;

use crate::Error;
use crate::picture::images::read_image;

/// What one reel's treatment draws with, by the cutscene's names for the files.
#[derive(Clone, Default)]
pub(crate) struct Trappings {
    pub(super) kit: Kit,
    pub(super) logos: HashMap<Arc<str>, Arc<Sprite>>,
    pub(super) faces: HashMap<Arc<str>, Font>,
    /// `None` when there are no titles.
    pub(super) fonts: Option<Fonts>,
}

#[derive(Default)]
pub(crate) struct Shelf {
    /// By [`real_path`].
    files: HashMap<(FileUse, PathBuf), Held>,
    /// With the language that they set.
    fonts: Option<(String, Fonts)>,
}

#[derive(Clone)]
enum Held {
    Item(KitItem),
    Logo(Arc<Sprite>),
    Face(Font),
}

impl Shelf {
    /// What cannot be read is added to `errors`.
    pub fn take(&mut self, cutscene: &Cutscene, folder: &Path, errors: &mut Vec<Error>) -> Trappings {
        let (mut trappings, mut items, cards) = (Trappings::default(), Vec::new(), cutscene.title_cards());
        trappings.fonts = (!cards.is_empty()).then(|| self.fonts_for(cutscene.language()));
        for (kind, name) in cutscene.treatment_files() {
            let path = folder.join(&*name);
            let held = match self.files.entry((kind, real_path(&path))) {
                Entry::Occupied(known) => Ok(known.get().clone()),
                Entry::Vacant(new) => read(kind, &path, trappings.fonts.as_ref()).map(|held| new.insert(held).clone()),
            };
            match held {
                Ok(Held::Item(item)) => items.push((name, item)),
                Ok(Held::Logo(logo)) => _ = trappings.logos.insert(name, logo),
                Ok(Held::Face(face)) => _ = trappings.faces.insert(name, face),
                Err(error) => errors.push(error.into()),
            }
        }
        if let Some(fonts) = &trappings.fonts {
            cards.iter().for_each(|card| fonts.prepare(&card.text, &super::titles::style(&trappings, card)));
        }
        Trappings { kit: items.into_iter().collect(), ..trappings }
    }

    /// `file` has its links resolved.
    pub fn forget(&mut self, file: &Path) {
        self.files.retain(|(_, path), _| path != file);
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.keys().map(|(_, path)| path.as_path())
    }

    fn fonts_for(&mut self, language: &str) -> Fonts {
        if self.fonts.take_if(|(known, _)| known != language).is_some() {
            self.files.retain(|(kind, _), _| *kind != FileUse::Font);
        }
        self.fonts.get_or_insert_with(|| (language.into(), Fonts::new(language))).1.clone()
    }
}

fn read(kind: FileUse, path: &Path, fonts: Option<&Fonts>) -> Result<Held, backlot_assets::Error> {
    let held = match kind {
        FileUse::Lut => KitItem::table(&Lut::load(path)?).map(Held::Item),
        FileUse::Image => KitItem::image(read_image(path)?).map(Held::Item),
        FileUse::Logo => {
            let pixels = read_image(path)?;
            let sprite = Sprite::new(UVec2::new(pixels.width, pixels.height), pixels.rgba);
            sprite.map(|sprite| Held::Logo(sprite.into())).ok_or("the image has no pixels".into())
        }
        FileUse::Font => {
            let added = fonts.cloned().unwrap_or_default().add(read_file(path)?);
            added.map(Held::Face).map_err(|error| error.to_string())
        }
    };
    held.map_err(|cause| backlot_assets::Error::new(ErrorKind::Damaged, cause).in_file(path))
}
