//! Which layers an arrangement gets: one for each source, and more for those that move.

use backlot_assets::bounce::{Driver, SkyMap, Stance};
use backlot_assets::{Light, LightKind};
use backlot_timeline::{Frame, LightFrame, LightKind as Kind, evaluate_in};
use glam::Vec3;

use super::looks::Dimmers;
use super::survey::{Arrangement, Survey};
use super::{Lamp, Lighting, Piece};

const MOST_LAYERS: usize = 64;
const MOST_FOR_ONE_SOURCE: usize = 24;
/// With more lights than this, those that never change share a layer. Those that are still too many do not bounce.
const MOST_APART: usize = 16;
const MOST_LIGHTS: usize = 128;
/// A source gets layers until each of its stances is this near to one. A second it gets for far less.
const NEAR_ENOUGH: f32 = 0.6;
const STILL: f32 = 0.05;
/// Skies are slow to work out.
const MOST_SKIES: usize = 48;

struct Source {
    driver: Driver,
    /// Each with its stance, and its distance from the nearest that has been chosen.
    candidates: Vec<(Lighting, Stance, f32)>,
    chosen: Vec<Lighting>,
}

pub fn of(
    survey: &Survey,
    arrangement: &Arrangement,
    pieces: &[Piece],
    (mut steady, dimmers): (Vec<Lamp>, Dimmers),
    sky: &mut impl FnMut(&Frame) -> SkyMap,
) -> Vec<(Driver, Vec<Lighting>)> {
    let mut sources = Vec::new();
    sources.extend(Source::new(Driver::Sky, skies(survey, arrangement, sky)));
    let lights = survey.cutscene.lights().iter().zip(&arrangement.lights).enumerate();
    let lit: Vec<_> = lights.filter(|(_, (_, states))| !states.is_empty()).take(MOST_LIGHTS).collect();
    for &(index, (light, states)) in &lit {
        let lamp = |state: &LightFrame| lamp(light.kind, state);
        if lit.len() > MOST_APART && states.len() == 1 && !arrangement.is_ever_off[index] {
            let mut lamp = lamp(&states[0]);
            (lamp.light.color, lamp.light.intensity) = (states[0].color, states[0].intensity);
            steady.push(lamp);
        } else {
            let lightings = states.iter().map(|state| Lighting::Lamp(lamp(state)));
            sources.extend(Source::new(Driver::Light(light.name.clone()), lightings));
        }
    }
    sources.extend(
        dimmers.drivers().zip(0..).filter_map(|(driver, number)| Source::new(driver, [Lighting::Glow(number)])),
    );
    let mut looks = pieces.iter().flat_map(|piece| &piece.looks).filter(|look| look.dimmer.is_none());
    if !steady.is_empty() || looks.any(|look| look.material.unlit || look.material.emissive != Vec3::ZERO) {
        sources.extend(Source::new(Driver::Steady, [Lighting::Steady(steady)]));
    }
    for _ in sources.len()..MOST_LAYERS {
        let needs = sources.iter_mut().filter_map(|source| Some((source.farthest()?, source)));
        let Some(((candidate, _), source)) = needs.max_by(|a, b| a.0.1.total_cmp(&b.0.1)) else { break };
        source.choose(candidate);
    }
    sources.into_iter().map(|source| (source.driver, source.chosen)).collect()
}

fn skies(survey: &Survey, arrangement: &Arrangement, sky: &mut impl FnMut(&Frame) -> SkyMap) -> Vec<Lighting> {
    let (changes, mut frame) = (&arrangement.skies, Frame::default());
    let step = changes.len().div_ceil(MOST_SKIES);
    let is_taken = |&index: &usize| changes[index].1 || index % step == 0 || index == changes.len() - 1;
    let map = |index: usize| {
        let (world, time) = changes[index].0;
        evaluate_in(&survey.cutscene, time.into(), world, &mut frame);
        sky(&frame)
    };
    let maps = (0..changes.len()).filter(is_taken).take(4 * MOST_SKIES).map(map);
    maps.filter(|map| map.mean != Vec3::ZERO).map(Lighting::Sky).collect()
}

/// At an output of 1.
fn lamp(kind: Kind, state: &LightFrame) -> Lamp {
    let kind = match kind {
        Kind::Sun => LightKind::Sun,
        Kind::Spot => LightKind::Spot { inner: state.inner_angle, outer: state.outer_angle },
        _ => LightKind::Point,
    };
    let mut light = Light::new(kind, Vec3::ONE, 1.0);
    light.range = state.range;
    Lamp { light, position: state.position, direction: state.rotation * Vec3::NEG_Z, casts_shadows: state.shadows }
}

impl Source {
    /// `None` if it never shines.
    fn new(driver: Driver, lightings: impl IntoIterator<Item = Lighting>) -> Option<Self> {
        let candidate = |lighting: Lighting| {
            let stance = lighting.stance();
            stance.is_finite().then_some((lighting, stance, f32::INFINITY))
        };
        let mut source =
            Self { driver, candidates: lightings.into_iter().filter_map(candidate).collect(), chosen: vec![] };
        source.candidates.first()?;
        source.choose(0);
        Some(source)
    }

    /// The candidate that is most in need of a layer, and its distance.
    fn farthest(&self) -> Option<(usize, f32)> {
        let distances = self.candidates.iter().map(|(.., distance)| *distance).enumerate();
        let enough = if self.chosen.len() == 1 { STILL } else { NEAR_ENOUGH };
        let farthest = distances.max_by(|a, b| a.1.total_cmp(&b.1));
        farthest.filter(|(_, distance)| *distance > enough && self.chosen.len() < MOST_FOR_ONE_SOURCE)
    }

    fn choose(&mut self, candidate: usize) {
        let (lighting, chosen, _) = self.candidates.swap_remove(candidate);
        self.chosen.push(lighting);
        self.candidates.iter_mut().for_each(|(_, stance, distance)| *distance = distance.min(stance.distance(&chosen)));
    }
}
