//! The keys of one property, as an editor reads and writes them.

use backlot_camera_tracks::{Curve, Dolly};
use backlot_timeline::Time;
use glam::{Vec2, Vec3};

use super::{Address, Document, EditError, Step, Value};
use crate::read::{Context, Reader};
use crate::schema::Timing;

#[doc(hidden)]
impl Document {
    /// Whether a list of keys is written at `property`.
    pub fn is_keyed(&self, property: &Address) -> bool {
        self.slot(property).zip(self.get(property)).is_some_and(|(slot, value)| slot.holds_keys(value))
    }

    /// The index of the key at exactly `time`; of two there, the later.
    pub fn key_at(&self, property: &Address, time: Time) -> Option<usize> {
        self.key_times(property).iter().rposition(|at| *at == Some(time))
    }

    /// What the property is at `time`: its constant, its default, or the value between its keys. Keys that cannot be
    /// blended, such as names, hold until the next.
    pub fn value_at(&self, property: &Address, time: Time) -> Option<Value> {
        if !self.is_keyed(property) {
            return self.get(property).cloned().or_else(|| self.slot(property)?.default().map(Value::from));
        }
        let seconds = time.seconds();
        self.read(property, |reader| {
            let keys = reader.keys();
            let next = keys.partition_point(|key| key.at <= time);
            let held = keys.get(next.saturating_sub(1))?;
            let blended = || {
                let number = reader.curve::<f32>().map(|curve| curve.sample(seconds).into());
                let pair = || reader.curve::<Vec2>().map(|curve| Value::list(curve.sample(seconds).to_array()));
                number.or_else(pair).or_else(|| reader.curve::<Vec3>().map(|curve| curve.sample(seconds).into()))
            };
            let is_between = held.at < time && next < keys.len();
            is_between.then(blended).flatten().or_else(|| held.value.value().cloned())
        })
    }

    /// A property of one number, as the compiler reads it.
    pub fn number_curve(&self, property: &Address) -> Option<Curve<f32>> {
        self.read(property, |reader| reader.curve())
    }

    /// A property of two numbers, as the compiler reads it.
    pub fn pair_curve(&self, property: &Address) -> Option<Curve<Vec2>> {
        self.read(property, |reader| reader.curve())
    }

    /// A property of three numbers, a scale, or a colour in linear RGB, as the compiler reads it.
    pub fn vector_curve(&self, property: &Address) -> Option<Curve<Vec3>> {
        self.read(property, |reader| reader.curve())
    }

    /// A rail's table, as the compiler reads it.
    pub fn dolly(&self, rail: &Address) -> Option<Dolly> {
        self.read(rail, |reader| crate::tracks::camera::rail::dolly(reader, reader.duration().seconds()))
    }

    /// Changes the key at `time`, or adds one in its place in the order and in its neighbour's notation. A constant
    /// gives way to the key. Returns the key's address.
    pub fn set_key(&mut self, property: &Address, time: Time, value: Value) -> Result<Address, EditError> {
        if let Some(index) = self.key_at(property, time) {
            return self.set(&property.index(index).key("value"), value).map(|()| property.index(index));
        }
        let times = self.key_times(property);
        let index = times.iter().position(|at| at.is_some_and(|at| at > time)).unwrap_or(times.len());
        let neighbour = self.get(&property.index(index.saturating_sub(1)).key("at")).cloned();
        let key = Value::table([("at", neighbour.unwrap_or_else(|| "0s".into())), ("value", value)]);
        let mut edited = self.clone();
        match times.is_empty() {
            true => edited.set(property, Value::list([key]))?,
            false => edited.insert(&property.index(index), key)?,
        }
        edited.set_time(&property.index(index).key("at"), time)?;
        *self = edited;
        Ok(property.index(index))
    }

    /// Takes out a key. The last one to go leaves its value as a constant.
    pub fn remove_key(&mut self, property: &Address, index: usize) -> Result<(), EditError> {
        let key = self.remove(&property.index(index))?;
        match (self.get(property).and_then(Value::as_list), key.get("value")) {
            (Some([]), Some(value)) => self.set(property, value.clone()),
            (Some([]), None) => self.remove(property).map(drop),
            _ => Ok(()),
        }
    }

    /// In the order of the file.
    fn key_times(&self, property: &Address) -> Vec<Option<Time>> {
        let times = |reader: &Reader| reader.items().map(|key| key.get("at").time()).collect();
        if self.is_keyed(property) { self.read(property, times) } else { Vec::new() }
    }

    fn read<T>(&self, address: &Address, read: impl FnOnce(&Reader) -> T) -> T {
        let (library, memos) = (&mut Default::default(), &mut Default::default());
        let mut timing = Timing::read(&self.root);
        timing.duration = self.anchored_time(&Address::default().key("duration")).unwrap_or(timing.duration);
        let (result, _) = Context::run(self, timing, library, memos, |top| {
            read(&address.steps().into_iter().fold(top.clone(), |reader, step| match step {
                Step::Key(name) => reader.get(name),
                Step::Index(index) => reader.item(*index),
            }))
        });
        result
    }
}
