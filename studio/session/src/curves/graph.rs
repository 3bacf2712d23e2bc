//! A track of keys as a curve, and the edits to its values and tangents.

use std::sync::Arc;

use backlot_authoring::schema::Kind;
use backlot_authoring::{Address, Document, Value};
use backlot_camera_tracks::{Curve, Ease};
use backlot_timeline::Time;
use glam::Vec3;

use crate::tracks::edit::{Edit, tidy, unset};
use crate::tracks::sheet::Track;

const SLOPES: [&str; 3] = ["tangent", "in_tangent", "out_tangent"];
const WEIGHTS: [&str; 2] = ["in_weight", "out_weight"];

#[derive(Clone)]
pub(crate) struct Graph {
    pub track: Arc<Track>,
    /// Its keys are the track's items, place for place.
    pub curve: Curve<Vec3>,
    pub components: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    In,
    Out,
}

/// How a key's handles behave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tangents {
    Automatic,
    Flat,
    /// One slope, set by hand.
    Joined,
    Broken,
}

impl Side {
    /// The way in time that its handle points.
    pub fn sign(self) -> f64 {
        if self == Self::In { -1.0 } else { 1.0 }
    }
}

impl Graph {
    /// `None` for keys that are not numbers, such as names or switches, and for keys with mistakes in them.
    pub fn of(document: &Document, track: &Arc<Track>) -> Option<Self> {
        let address = &track.address;
        let curve = (document.number_curve(address).and_then(|curve| widened(&curve)))
            .or_else(|| widened(&document.pair_curve(address)?))
            .or_else(|| document.vector_curve(address))
            .filter(|curve| curve.keys().len() == track.items.len())?;
        let width = |key: &Value| match key.get("value") {
            Some(Value::List(numbers)) => numbers.len(),
            Some(Value::Text(_)) => 3,
            _ => 1,
        };
        let components = track.written.as_ref()?.as_list()?.iter().map(width).max()?.min(3);
        Some(Self { track: track.clone(), curve, components })
    }

    pub fn component_name(&self, component: usize) -> &'static str {
        let names = match self.track.property.kind {
            Kind::Color => ["Red", "Green", "Blue"],
            _ if self.track.property.name == "rotation" => ["Pitch", "Yaw", "Roll"],
            _ => ["X", "Y", "Z"],
        };
        names[component]
    }

    pub fn key_address(&self, place: usize) -> Address {
        self.track.address_of(&self.track.items[place])
    }

    /// Seconds to the neighbouring key, if the way there follows the tangents.
    pub fn reach(&self, place: usize, side: Side) -> Option<f64> {
        let first = if side == Side::In { place.checked_sub(1)? } else { place };
        let [from, to] = self.curve.keys().get(first..first + 2)? else { return None };
        (from.ease == Ease::Smooth && to.at > from.at).then_some(to.at - from.at)
    }

    /// The nearest number that the property accepts.
    pub fn allowed(&self, number: f64) -> f64 {
        let (limits, is_color) = (self.track.property.limits, self.track.property.kind == Kind::Color);
        let least = limits.least.map(|least| if limits.above { least + 0.001 } else { least });
        tidy(number.clamp(least.unwrap_or(if is_color { 0.0 } else { -1e9 }), limits.most.unwrap_or(1e9)))
    }

    pub fn value_at(&self, at: Time) -> Value {
        self.numbers(|component| self.allowed(self.curve.sample(at.seconds())[component].into()))
    }

    /// Adds `by` to one component of a key.
    pub fn raise(&self, document: &mut Document, place: usize, component: usize, by: f64) -> Edit {
        let (address, value) = (self.key_address(place).key("value"), self.curve.keys()[place].value);
        let raised = self.allowed(f64::from(value[component]) + by);
        if document.get(&address).and_then(Value::as_list).is_some() {
            return document.set(&address.index(component), raised);
        }
        document
            .set(&address, self.numbers(|other| if other == component { raised } else { tidy(value[other].into()) }))
    }

    /// Multiplies a curve of one number, with the slopes that were set by hand. Values round toward zero.
    pub fn amplify(&self, document: &mut Document, factor: f64) -> Edit {
        let fields = |place| SLOPES.iter().chain(&["value"]).map(move |field| self.key_address(place).key(field));
        for field in (0..self.track.items.len()).flat_map(fields) {
            if let Some(number) = document.get(&field).and_then(Value::as_number) {
                document.set(&field, (number * factor * 1e4).trunc() / 1e4)?;
            }
        }
        Ok(())
    }

    /// Gives one component of a handle a slope, in units a second. The other handle follows unless the key is broken.
    pub fn set_slope(
        &self,
        document: &mut Document,
        (place, side): (usize, Side),
        component: usize,
        slope: f64,
    ) -> Edit {
        let key = self.key_address(place);
        let slopes = self.slopes(place, side);
        let slopes =
            self.numbers(|other| tidy(if other == component { slope.clamp(-1e6, 1e6) } else { slopes[other].into() }));
        let is_broken = tangents_of(document, &key) == Tangents::Broken;
        document.set(&key.key(if is_broken { SLOPES[1 + side as usize] } else { "tangent" }), slopes)
    }

    pub fn set_weight(&self, document: &mut Document, (place, side): (usize, Side), weight: f64) -> Edit {
        document.set(&self.key_address(place).key(WEIGHTS[side as usize]), tidy(weight.clamp(0.01, 1.0)))
    }

    /// Joining and breaking start from the slopes that the key has. Any of them makes the way onward smooth.
    pub fn set_tangents(&self, document: &mut Document, place: usize, tangents: Tangents) -> Edit {
        let key = self.key_address(place);
        SLOPES.iter().chain(&["ease"]).try_for_each(|field| unset(document, &key.key(field)))?;
        let [arriving, leaving] = [Side::In, Side::Out].map(|side| self.slopes(place, side));
        let written = |slopes: Vec3| self.numbers(|component| tidy(slopes[component].into()));
        match tangents {
            Tangents::Automatic => set_weighted(document, &key, false),
            Tangents::Flat => document.set(&key.key("tangent"), "flat"),
            Tangents::Joined => document.set(&key.key("tangent"), written((arriving + leaving) / 2.0)),
            Tangents::Broken => self.break_tangents(document, place),
        }
    }

    pub fn break_tangents(&self, document: &mut Document, place: usize) -> Edit {
        let key = self.key_address(place);
        unset(document, &key.key("tangent"))?;
        [Side::In, Side::Out].into_iter().try_for_each(|side| {
            let slopes = self.slopes(place, side);
            document.set(&key.key(SLOPES[1 + side as usize]), self.numbers(|component| tidy(slopes[component].into())))
        })
    }

    pub fn slopes(&self, place: usize, side: Side) -> Vec3 {
        self.curve.tangents(place).and_then(|sides| sides[side as usize].slope).unwrap_or_default()
    }

    /// `None` unless the key is weighted.
    pub fn weight(&self, place: usize, side: Side) -> Option<f32> {
        let key = &self.curve.keys()[place];
        let weights = [key.in_tangent.weight, key.out_tangent.weight];
        (weights != [None; 2]).then(|| weights[side as usize].unwrap_or(1.0 / 3.0))
    }

    fn numbers(&self, number: impl Fn(usize) -> f64) -> Value {
        if self.components == 1 { number(0).into() } else { Value::list((0..self.components).map(number)) }
    }
}

/// The same curve with three components, its last one repeated.
fn widened<T: backlot_camera_tracks::Value>(curve: &Curve<T>) -> Option<Curve<Vec3>> {
    let widen = |value: T| Vec3::from_array(std::array::from_fn(|axis| value.component(axis.min(T::COMPONENTS - 1))));
    curve.as_constant().is_none().then(|| curve.swizzled(widen))
}

pub(crate) fn tangents_of(document: &Document, key: &Address) -> Tangents {
    match SLOPES.map(|field| document.get(&key.key(field))) {
        [_, Some(_), _] | [_, _, Some(_)] => Tangents::Broken,
        [Some(Value::Text(text)), ..] if text.eq_ignore_ascii_case("flat") => Tangents::Flat,
        [Some(Value::Text(_)) | None, ..] => Tangents::Automatic,
        _ => Tangents::Joined,
    }
}

pub(crate) fn is_weighted(document: &Document, key: &Address) -> bool {
    WEIGHTS.iter().any(|field| document.get(&key.key(field)).is_some())
}

pub(crate) fn set_weighted(document: &mut Document, key: &Address, weighted: bool) -> Edit {
    WEIGHTS.into_iter().map(|field| key.key(field)).try_for_each(|field| match weighted {
        true if document.get(&field).is_none() => document.set(&field, 0.3333),
        true => Ok(()),
        false => unset(document, &field),
    })
}
