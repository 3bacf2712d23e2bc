//! A cutscene's HDRIs, the masks of its mirrors, water and portals, and the images of its particles and decals.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use backlot_assets::{Image, Panorama, Pixels, read_file, real_path};
use backlot_render::{AirImage, Outline};
use backlot_timeline::Cutscene;

use crate::Error;
use crate::picture::atmosphere::Atmospheres;

#[derive(Clone, Default)]
pub(crate) struct Pictures {
    pub hdris: Shelf<Panorama>,
    pub masks: Shelf<Outline>,
    pub air: Shelf<AirImage>,
    pub atmospheres: Atmospheres,
}

/// Each file as the cutscene names it, its path with links resolved, and what was made of it.
pub(crate) struct Shelf<T>(Vec<(String, PathBuf, Arc<T>)>);

impl Pictures {
    /// Comes to hold just what a cutscene names, and reads only what it did not have.
    pub fn reload(&mut self, cutscene: &Cutscene, folder: &Path) -> Vec<Error> {
        let worlds = 0..cutscene.worlds().len().max(1);
        let mut errors = self.hdris.reload(worlds.filter_map(|it| cutscene.hdri(Some(it))), folder, Panorama::load);
        let masks = cutscene.parts().vistas.iter().filter_map(|vista| vista.mask.as_deref());
        errors.extend(self.masks.reload(masks, folder, |path| Ok(Outline::new(&read_image(path)?))));
        errors.extend(
            self.air.reload(cutscene.air_images().into_iter(), folder, |path| read_image(path).map(AirImage::new)),
        );
        errors
    }

    /// `file` has its links resolved.
    pub fn forget(&mut self, file: &Path) {
        self.hdris.0.retain(|(_, path, _)| path != file);
        self.air.0.retain(|(_, path, _)| path != file);
        self.masks.0.retain(|(_, path, _)| path != file);
    }
}

pub(super) fn read_image(path: &Path) -> Result<Pixels, backlot_assets::Error> {
    Image::new(path.to_string_lossy(), read_file(path)?).decode()
}

impl<T> Shelf<T> {
    pub fn get(&self, file: &str) -> Option<Arc<T>> {
        self.0.iter().find(|(name, ..)| name == file).map(|(.., made)| made.clone())
    }

    pub fn all(&self) -> impl Iterator<Item = (String, Arc<T>)> {
        self.0.iter().map(|(name, _, made)| (name.clone(), made.clone()))
    }

    fn reload<'a>(
        &mut self,
        files: impl Iterator<Item = &'a str>,
        folder: &Path,
        read: impl Fn(&Path) -> Result<T, backlot_assets::Error>,
    ) -> Vec<Error> {
        let (before, mut errors) = (std::mem::take(&mut self.0), Vec::new());
        for file in files {
            let (path, real) = (folder.join(file), real_path(&folder.join(file)));
            let known = self.0.iter().chain(&before).find(|(_, known, _)| *known == real);
            match known.map_or_else(|| read(&path).map(Arc::new), |(.., made)| Ok(made.clone())) {
                Ok(made) => self.0.push((file.into(), real, made)),
                Err(error) => errors.push(error.into()),
            }
        }
        errors
    }
}

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Clone for Shelf<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}
