//! Ways to keep what is costly to make from one picture to the next.

use std::cell::RefCell;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::Hash;
use std::sync::{Arc, Weak};

use fyrox::graphics::gpu_texture::GpuTexture;

use super::Result;

/// What `slot` holds, made anew if that does not fit. The old one is dropped first, so both are never in memory.
pub(crate) fn kept<T>(
    slot: &mut Option<T>,
    fits: impl FnOnce(&T) -> bool,
    make: impl FnOnce() -> Result<T>,
) -> Result<&T> {
    let known = slot.take().filter(fits);
    Ok(slot.insert(known.map_or_else(make, Ok)?))
}

/// Keeps every value that has been asked for.
pub(crate) struct Memo<K, V>(RefCell<HashMap<K, V>>);

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    pub fn get(&self, key: K, make: impl FnOnce(&K) -> Result<V>) -> Result<V> {
        Ok(match self.0.borrow_mut().entry(key) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => {
                let made = make(new.key())?;
                new.insert(made).clone()
            }
        })
    }
}

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

/// Keeps the values that were last asked for, the latest first.
pub(crate) struct Recent<T>(Vec<T>);

impl<T> Recent<T> {
    /// `make` is shown those that are kept. Afterwards, at most `most` are.
    pub fn get(&mut self, most: usize, fits: impl Fn(&T) -> bool, make: impl FnOnce(&[T]) -> Result<T>) -> Result<&T> {
        let value = match self.0.iter().position(fits) {
            Some(index) => self.0.remove(index),
            None => make(&self.0)?,
        };
        self.0.truncate(most.saturating_sub(1));
        self.0.insert(0, value);
        Ok(&self.0[0])
    }
}

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

/// Keeps an image's texture for as long as anyone has the image.
pub(crate) struct Uploads<T>(RefCell<Vec<(Weak<T>, GpuTexture)>>);

impl<T> Uploads<T> {
    pub fn get(&self, image: &Arc<T>, upload: impl FnOnce() -> Result<GpuTexture>) -> Result<GpuTexture> {
        let mut uploaded = self.0.borrow_mut();
        uploaded.retain(|(known, _)| known.strong_count() > 0);
        if let Some((_, texture)) = uploaded.iter().find(|(known, _)| known.as_ptr() == Arc::as_ptr(image)) {
            return Ok(texture.clone());
        }
        let texture = upload()?;
        uploaded.push((Arc::downgrade(image), texture.clone()));
        Ok(texture)
    }
}

impl<T> Default for Uploads<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_value_that_has_waited_longest_is_the_one_forgotten() {
        let (mut recent, mut made) = (Recent::<char>::default(), String::new());
        for wanted in "abacab".chars() {
            let make = |_: &[char]| {
                made.push(wanted);
                Ok(wanted)
            };
            assert_eq!(*recent.get(2, |known| *known == wanted, make).unwrap(), wanted);
        }
        assert_eq!(made, "abcb");
    }
}
