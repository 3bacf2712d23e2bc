//! A compiled cutscene: what the game loads and every player evaluates.

use std::cell::RefCell;
use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use backlot_camera_tracks::Framing;
use glam::Vec3;

use crate::camera::Coverage;
use crate::look::{LookTrack, SkyTrack};
use crate::nested::Nested;
use crate::{Cast, Event, FrameRate, Light, Marker, Role, Shot, Sound, Time, Trigger};

/// A compiled cutscene, from [`Cutscene::from_bytes`]. It never changes, and is cheap to clone and to share between
/// threads.
#[derive(Clone, Debug)]
pub struct Cutscene(
    pub(crate) Arc<Assembled>,
    /// Its version in each language, if it has several.
    pub(crate) Option<Arc<[Cutscene]>>,
);

#[derive(Debug)]
pub(crate) struct Assembled {
    parts: Parts,
    /// These two include those of nested cutscenes.
    roles: Vec<Role>,
    lights: Vec<Light>,
}

/// What the compiler makes and the `.cut` file holds.
#[derive(Clone, Debug, Default)]
pub struct Parts {
    pub duration: Time,
    pub frame_rate: FrameRate,
    pub language: String,
    pub dialogue: Arc<crate::dialogue::Dialogue>,
    pub mix: Arc<crate::sound::Mix>,
    pub cast: Cast,
    pub coverage: Coverage,
    pub nested: Vec<Nested>,
    pub lights: Vec<Light>,
    pub vistas: Vec<crate::vista::Vista>,
    pub worlds: Arc<crate::world::Worlds>,
    pub sky: Arc<SkyTrack>,
    pub air: crate::air::AirTracks,
    pub look: Arc<LookTrack>,
    pub treatment: Arc<crate::treatment::TreatmentTrack>,
    /// These three are in order of time, and include those of nested cutscenes.
    pub sounds: Arc<[Sound]>,
    pub events: Arc<[Event]>,
    pub markers: Arc<[Marker]>,
    pub triggers: Arc<[Trigger]>,
    pub holds: Arc<[crate::Hold]>,
    pub values: Arc<[(String, crate::game::ValueTrack)]>,
    pub playback: Arc<crate::Playback>,
}

impl Cutscene {
    pub fn duration(&self) -> Time {
        self.parts().duration
    }

    pub fn frame_rate(&self) -> FrameRate {
        self.parts().frame_rate
    }

    /// The part of `range` that is within the cutscene.
    #[doc(hidden)]
    pub fn trim(&self, range: Range<Time>) -> Range<Time> {
        let within = |time: Time| time.min(self.duration()).max(Time::ZERO);
        within(range.start)..within(range.end)
    }

    /// The shape that its shots are composed for, and how that meets a screen of another.
    pub fn framing(&self) -> Framing {
        self.parts().coverage.framing
    }

    /// Sets and actors. Those of a nested cutscene come last, named `cutscene/role`.
    pub fn roles(&self) -> &[Role] {
        &self.0.roles
    }

    /// Those of a nested cutscene come last, named `cutscene/light`.
    pub fn lights(&self) -> &[Light] {
        &self.0.lights
    }

    /// In order of time, and never empty.
    pub fn shots(&self) -> &[Shot] {
        self.parts().coverage.shots()
    }

    /// Those of nested cutscenes included.
    pub fn camera_count(&self) -> usize {
        self.parts().coverage.names.len()
    }

    /// The name for a [`CameraFrame::camera`](crate::CameraFrame::camera). Empty if there is no such camera.
    pub fn camera_name(&self, index: usize) -> &str {
        self.parts().coverage.names.get(index).map_or("", String::as_str)
    }

    /// In order of time.
    pub fn sounds(&self) -> &[Sound] {
        &self.parts().sounds
    }

    /// In order of time, and in the source's order when simultaneous.
    pub fn events(&self) -> &[Event] {
        &self.parts().events
    }

    /// The events from `range.start` up to, but not at, `range.end`.
    pub fn events_in(&self, range: Range<Time>) -> &[Event] {
        let events = self.events();
        let rest = &events[events.partition_point(|event| event.at < range.start)..];
        &rest[..rest.partition_point(|event| event.at < range.end)]
    }

    /// In order of time.
    pub fn markers(&self) -> &[Marker] {
        &self.parts().markers
    }

    /// Its own; those of nested cutscenes do not count.
    pub fn triggers(&self) -> &[Trigger] {
        &self.parts().triggers
    }

    /// The first trigger that has the point in it.
    pub fn trigger_at(&self, point: Vec3) -> Option<&Trigger> {
        self.triggers().iter().find(|trigger| trigger.contains(point))
    }

    /// The parts must be valid: only decoding checks them.
    #[doc(hidden)]
    pub fn from_parts(mut parts: Parts) -> Self {
        let (mut roles, mut lights) = (parts.cast.roles().to_vec(), parts.lights.clone());
        for nested in &mut parts.nested {
            (nested.first_role, nested.first_light) = (roles.len(), lights.len());
            let within = |name: &str| format!("{}/{name}", nested.name);
            roles.extend(nested.cutscene.roles().iter().map(|role| role.renamed(within(role.name()))));
            lights.extend(nested.cutscene.lights().iter().cloned().map(|mut light| {
                light.name = within(&light.name);
                light.replaces.iter_mut().for_each(|(role, _)| *role += nested.first_role);
                light
            }));
        }
        Self(Arc::new(Assembled { parts, roles, lights }), None)
    }

    #[doc(hidden)]
    pub fn parts(&self) -> &Parts {
        &self.0.parts
    }

    /// A copy in which every asset's path has gone through `change`.
    #[doc(hidden)]
    pub fn rebased(&self, change: &dyn Fn(&str) -> String) -> Self {
        self.each_version(|version| version.rebased_alone(change))
    }

    /// Every path that [`rebased`](Self::rebased) changes, once each, so that no kind of file is missed here alone.
    #[doc(hidden)]
    pub fn files(&self) -> Vec<String> {
        let visited = RefCell::new(Vec::new());
        self.rebased(&|path| {
            visited.borrow_mut().push(path.to_owned());
            path.into()
        });
        let mut seen = HashSet::new();
        visited.into_inner().into_iter().filter(|path| seen.insert(path.clone())).collect()
    }

    fn rebased_alone(&self, change: &dyn Fn(&str) -> String) -> Self {
        let mut parts = self.parts().clone();
        parts.cast.rebase(change);
        Arc::make_mut(&mut parts.dialogue).rebase(change);
        parts.air.rebase(change);
        Arc::make_mut(&mut parts.sky).rebase(change);
        Arc::make_mut(&mut parts.worlds).skies.iter_mut().flatten().for_each(|sky| sky.rebase(change));
        parts.vistas.iter_mut().flat_map(|vista| &mut vista.mask).for_each(|mask| *mask = change(mask));
        Arc::make_mut(&mut parts.treatment).visit_files(|_, file| *file = change(file).into());
        for sound in Arc::make_mut(&mut parts.sounds) {
            sound.file = change(&sound.file);
        }
        for nested in &mut parts.nested {
            nested.cutscene = nested.cutscene.rebased(change);
        }
        Self::from_parts(parts)
    }
}

impl Parts {
    /// Checks everything that evaluation and playback rely on. Nested cutscenes were checked as they were read.
    pub(crate) fn validate(&self) -> Result<(), String> {
        if self.duration <= Time::ZERO || self.duration > Time::LIMIT {
            return Err("the duration is not between zero and 24 hours".into());
        }
        self.cast.validate()?;
        let nested_roles: usize = self.nested.iter().map(|nested| nested.cutscene.roles().len()).sum();
        self.dialogue.validate(&self.cast, self.cast.roles().len() + nested_roles)?;
        self.mix.validate()?;
        self.nested.iter().try_for_each(|nested| nested.placement.validate())?;
        self.coverage.validate(&self.cast, &self.nested)?;
        self.lights.iter().try_for_each(|light| light.validate(&self.cast))?;
        self.worlds.validate()?;
        let worlds = self.worlds.names.len();
        self.vistas.iter().try_for_each(|vista| vista.validate(&self.cast, self.vistas.len(), worlds))?;
        self.sky.validate()?;
        self.air.validate()?;
        self.look.validate()?;
        self.treatment.validate(self.cast.roles().len())?;
        self.sounds.iter().try_for_each(Sound::validate)?;
        self.triggers.iter().try_for_each(Trigger::validate)?;
        crate::Hold::validate(&self.holds, self.duration)?;
        self.values.iter().try_for_each(|(name, track)| track.validate(name))?;
        self.playback.validate()?;
        in_order("sounds", self.sounds.iter().map(|sound| sound.at))?;
        in_order("events", self.events.iter().map(|event| event.at))?;
        in_order("markers", self.markers.iter().map(|marker| marker.at))
    }
}

fn in_order(what: &str, times: impl Iterator<Item = Time> + Clone) -> Result<(), String> {
    if !times.clone().all(Time::is_within_limit) {
        return Err(format!("one of the {what} is more than 24 hours from the start"));
    }
    if !times.is_sorted() {
        return Err(format!("the {what} are out of order"));
    }
    Ok(())
}
