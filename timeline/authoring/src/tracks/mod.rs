//! The kinds of track. Each module has the keys of its tables, and the function that compiles them.

pub(crate) mod acting;
pub(crate) mod air;
pub(crate) mod camera;
pub(crate) mod cues;
pub(crate) mod dialogue;
pub(crate) mod gameplay;
pub(crate) mod lights;
pub(crate) mod look;
pub(crate) mod sound;
pub(crate) mod treatment;
pub(crate) mod triggers;
pub(crate) mod vistas;
pub(crate) mod worlds;

use std::sync::Arc;

use backlot_timeline::compiled::{Nested, Parts};

use crate::read::Reader;
use crate::schema::Property;

/// The top-level keys of every kind, in the order of the manual.
pub(crate) const PROPERTIES: &[&[Property]] = &[
    acting::PROPERTIES,
    camera::PROPERTIES,
    lights::PROPERTIES,
    vistas::PROPERTIES,
    worlds::PROPERTIES,
    look::PROPERTIES,
    dialogue::PROPERTIES,
    sound::PROPERTIES,
    air::PROPERTIES,
    treatment::PROPERTIES,
    cues::PROPERTIES,
    triggers::PROPERTIES,
    gameplay::PROPERTIES,
];

/// Each kind of track may depend on those before it: on the cast, and then on the cameras and their clock.
pub(crate) fn compile(top: &Reader) -> Parts {
    let casting = acting::compile(top);
    let filming = camera::compile(top, &casting);
    crate::supervisor::validate(top, &filming.coverage.names, &casting);
    let (count, depth) = nesting(&filming.nested);
    if count > Nested::MOST || depth > Nested::DEEPEST {
        let (most, deepest) = (Nested::MOST, Nested::DEEPEST);
        top.error(format!("{count} cutscenes are nested {depth} deep; the limits are {most} and {deepest}"));
    }
    let (dialogue, voices) = dialogue::compile(top, &casting, &filming);
    let (sounds, mix) = sound::compile(top, &casting, &filming, voices);
    let mut parts = Parts {
        language: top.document().language().into(),
        dialogue,
        mix,
        duration: top.duration(),
        frame_rate: top.frame_rate(),
        lights: lights::compile(top, &casting, &filming.coverage),
        vistas: Vec::new(),
        worlds: Arc::default(),
        sky: look::sky(top),
        air: air::compile(top, &casting),
        look: look::look(top),
        sounds,
        treatment: treatment::compile(top, &casting),
        events: cues::events(top, &filming),
        markers: cues::markers(top, &filming),
        triggers: triggers::compile(top),
        holds: gameplay::holds(top, &filming),
        values: gameplay::values(top),
        playback: gameplay::playback(top, casting.cast(), &filming),
        cast: casting.cast().clone(),
        coverage: filming.coverage,
        nested: filming.nested,
    };
    vistas::compile(top, &casting, &mut parts);
    parts
}

/// How many cutscenes are nested, counting those inside them, and how deep.
fn nesting(nested: &[Nested]) -> (usize, usize) {
    let each = nested.iter().map(|nested| nesting(&nested.cutscene.parts().nested));
    each.fold((0, 0), |(count, depth), (inside, below)| (count + inside + 1, depth.max(below + 1)))
}
