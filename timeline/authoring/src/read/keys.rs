//! Reads a constant or a list of keys.

use backlot_camera_tracks::{Curve, Ease, Key, Tangent};
use backlot_timeline::Time;
use glam::{Vec2, Vec3};

use super::Reader;
use crate::Value;

/// What a curve can be read as.
pub(crate) trait Keyable: backlot_camera_tracks::Value {
    fn read(reader: &Reader) -> Option<Self>;
}

impl Keyable for f32 {
    fn read(reader: &Reader) -> Option<Self> {
        reader.number().map(|number| number as f32)
    }
}

impl Keyable for Vec2 {
    fn read(reader: &Reader) -> Option<Self> {
        reader.vec2()
    }
}

impl Keyable for Vec3 {
    fn read(reader: &Reader) -> Option<Self> {
        reader.vec3()
    }
}

/// One `{ at, value, ease }`.
pub(crate) struct KeyReader<'a> {
    pub at: Time,
    pub value: Reader<'a>,
    pub ease: Ease,
    /// The key's own table.
    pub key: Reader<'a>,
}

impl<'a> Reader<'a> {
    /// Whether a list of keys is written here.
    pub fn is_keyed(&self) -> bool {
        self.slot.zip(self.value).is_some_and(|(slot, value)| slot.holds_keys(value))
    }

    /// The keys whose times can be read, in order of time. A constant has none.
    pub fn keys(&self) -> Vec<KeyReader<'a>> {
        let read = |key: Reader<'a>| {
            let ease = key.get("ease").text().and_then(Ease::from_name).unwrap_or_default();
            Some(KeyReader { at: key.get("at").time()?, value: key.get("value"), ease, key })
        };
        let mut keys: Vec<_> = if self.is_keyed() { self.items().filter_map(read).collect() } else { Vec::new() };
        keys.sort_by_key(|key| key.at);
        keys
    }

    /// A constant or keys. It is `None` if any key is wrong, so that nothing is judged by half a curve.
    pub fn curve<T: Keyable>(&self) -> Option<Curve<T>> {
        if !self.is_keyed() {
            return T::read(self).map(Curve::constant);
        }
        let keys: Vec<_> = self.keys().iter().filter_map(KeyReader::read).collect();
        (keys.len() == self.items().len()).then(|| Curve::from_keys(keys).ok())?
    }
}

impl KeyReader<'_> {
    pub fn read<T: Keyable>(&self) -> Option<Key<T>> {
        let key = Key::new(self.at.seconds(), T::read(&self.value)?).with_ease(self.ease);
        let is_plain = |name: &str| matches!(name, "at" | "value" | "ease");
        if self.key.value.and_then(Value::as_table)?.iter().all(|(name, _)| is_plain(name)) {
            return Some(key);
        }
        let both = slope(&self.key.get("tangent"));
        let side = |slope_name, weight_name| {
            let own = self.key.get(slope_name);
            let mut tangent = Tangent::AUTO;
            tangent.slope = if own.is_set() { slope(&own) } else { both };
            tangent.weight = f32::read(&self.key.get(weight_name));
            tangent
        };
        Some(key.with_tangents(side("in_tangent", "in_weight"), side("out_tangent", "out_weight")))
    }
}

/// `None` is automatic. One number serves for every component.
fn slope<T: Keyable>(tangent: &Reader) -> Option<T> {
    let number = if tangent.text() == Some("flat") { Some(0.0) } else { f32::read(tangent) };
    let slope = number.map(|number| T::from_components(|_| number)).or_else(|| T::read(tangent));
    if slope.is_none() && (tangent.vec2().is_some() || tangent.vec3().is_some()) {
        tangent.error(format!("{} must have one number, or as many as the key's value", tangent.label()));
    }
    slope
}
