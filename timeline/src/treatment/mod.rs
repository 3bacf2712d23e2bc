//! The picture's treatment: film effects, transitions, titles, users' shaders and changes to surfaces.

mod coated;
mod dressing;
mod effect;
mod film;
mod keyed;
mod title;
mod transition;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use dressing::{AlphaMode, Cel, CelTrack, Coat, CoatTrack, Flipbook, FlipbookTrack, Trim, TrimTrack};
pub use effect::{Effect, EffectTrack, MOST_PARAMETERS, ShaderText};
pub use film::{Film, FilmTrack};
pub use keyed::Curves;
pub use title::{Alignment, Card, Placing, PlacingTrack, Title, TitleTrack};
pub use transition::{Mask, Transition, Wipe};

use crate::{Clocks, Cutscene};

/// One moment's. Its lists hold only what shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Treatment {
    pub film: Film,
    /// Another number in each frame that has grain.
    pub grain_seed: u32,
    pub lut: Option<Arc<str>>,
    pub transition: Option<Transition>,
    /// The last is on top.
    pub titles: Vec<Title>,
    /// In the order that they act.
    pub effects: Vec<Effect>,
    /// For whatever has none of its own.
    pub cel: Option<Cel>,
    /// By role. In these two lists, a later item wins.
    pub cels: Vec<(Range<usize>, Cel)>,
    pub coats: Vec<Coat>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TreatmentTrack {
    /// `None` when it would do nothing.
    pub film: Option<FilmTrack>,
    pub lut: Option<Arc<str>>,
    /// By a shot's `transition`. One that is not here is a dissolve.
    pub wipes: BTreeMap<usize, Wipe>,
    pub titles: Vec<TitleTrack>,
    pub effects: Vec<EffectTrack>,
    pub cel: Option<CelTrack>,
    pub cels: Vec<(Range<usize>, CelTrack)>,
    pub coats: Vec<CoatTrack>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FileUse {
    Image,
    Logo,
    Lut,
    Font,
}

impl Treatment {
    pub(crate) fn evaluate(&mut self, cutscene: &Cutscene, clocks: Clocks) {
        let parts = cutscene.parts();
        let (track, seconds) = (&parts.treatment, parts.coverage.action(clocks).playhead.seconds());
        self.film = track.film.as_ref().map_or_else(Film::default, |film| film.sample(seconds));
        self.grain_seed = if self.film.grain > 0.0 { parts.frame_rate.frame_at(clocks.ambient()) as u32 } else { 0 };
        self.lut = track.lut.clone().filter(|_| self.film.lut_strength > 0.0);
        self.cel = track.cel.as_ref().map(|cel| cel.sample(seconds));
        self.transition = transition::transition(cutscene, clocks);

        // Everything is listed before it is sifted, so that the lists have all the room that they will ever need.
        self.titles.clear();
        self.effects.clear();
        self.cels.clear();
        self.coats.clear();
        self.gather(cutscene, clocks, 0, true);
        self.titles.retain(|title| title.placing.opacity > 0.0);
        self.effects.retain(|effect| effect.weight > 0.0);
    }

    fn gather(&mut self, cutscene: &Cutscene, clocks: Clocks, first_role: usize, is_active: bool) {
        let parts = cutscene.parts();
        let (track, action) = (&parts.treatment, parts.coverage.action(clocks));
        for nested in &parts.nested {
            let (placement, first_role) = (&nested.placement, first_role + nested.first_role);
            let is_playing = placement.is_playing(action);
            self.gather(&nested.cutscene, placement.clocks(action), first_role, is_active && is_playing);
        }
        self.titles.extend(track.titles.iter().map(|title| title.sample(clocks.playhead, is_active)));
        self.effects.extend(track.effects.iter().map(|effect| effect.sample(action, is_active)));
        self.coats.extend(track.coats.iter().map(|coat| coat.sample(action, first_role)));
        self.cels.extend(track.cels.iter().map(|(roles, cel)| {
            (first_role + roles.start..first_role + roles.end, cel.sample(action.playhead.seconds()))
        }));
    }
}

impl TreatmentTrack {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Shows each path to `visit`, which may change it.
    pub(crate) fn visit_files(&mut self, mut visit: impl FnMut(FileUse, &mut Arc<str>)) {
        self.lut.iter_mut().for_each(|file| visit(FileUse::Lut, file));
        for wipe in self.wipes.values_mut() {
            if let Mask::Image(file) = &mut wipe.mask {
                visit(FileUse::Image, file);
            }
        }
        for card in self.titles.iter_mut().map(|title| Arc::make_mut(&mut title.card)) {
            card.font.iter_mut().for_each(|file| visit(FileUse::Font, file));
            card.image.iter_mut().for_each(|file| visit(FileUse::Logo, file));
        }
        for CoatTrack { flipbook, shader, .. } in &mut self.coats {
            flipbook.iter_mut().for_each(|flipbook| visit(FileUse::Image, &mut flipbook.image));
            shader.iter_mut().flat_map(|shader| &mut shader.image).for_each(|file| visit(FileUse::Image, file));
        }
        self.effects.iter_mut().flat_map(|effect| &mut effect.image).for_each(|file| visit(FileUse::Image, file));
    }

    pub(crate) fn validate(&self, role_count: usize) -> Result<(), String> {
        let cels = self.cel.iter().chain(self.cels.iter().map(|(_, cel)| cel));
        let mut ranges = self.cels.iter().map(|(roles, _)| roles).chain(self.coats.iter().map(|coat| &coat.roles));
        let is_valid =
            self.film.iter().map(FilmTrack::validate).chain(cels.map(CelTrack::validate)).all(|it| it.is_ok())
                && ranges.all(|roles| roles.start <= roles.end && roles.end <= role_count)
                && self.wipes.values().all(|wipe| (0.0..=1.0).contains(&wipe.softness) && wipe.angle.is_finite())
                && self.titles.iter().all(TitleTrack::is_valid)
                && self.effects.iter().all(EffectTrack::is_valid)
                && self.coats.iter().all(CoatTrack::is_valid);
        if is_valid { Ok(()) } else { Err("a look, a title or a material is out of range".into()) }
    }
}

impl Cutscene {
    /// The images, tables and fonts of its treatment, and of those nested in it. Some may repeat.
    #[doc(hidden)]
    pub fn treatment_files(&self) -> Vec<(FileUse, Arc<str>)> {
        let mut files = Vec::new();
        TreatmentTrack::clone(&self.parts().treatment).visit_files(|kind, file| files.push((kind, file.clone())));
        files.extend(self.parts().nested.iter().flat_map(|nested| nested.cutscene.treatment_files()));
        files
    }

    /// Its titles, and those nested in it.
    #[doc(hidden)]
    pub fn title_cards(&self) -> Vec<Arc<Card>> {
        let nested = self.parts().nested.iter().flat_map(|nested| nested.cutscene.title_cards());
        self.parts().treatment.titles.iter().map(|title| title.card.clone()).chain(nested).collect()
    }

    /// Its shaders, and those nested in it. Some may repeat.
    #[doc(hidden)]
    pub fn shaders(&self) -> Vec<Arc<ShaderText>> {
        let track = &self.parts().treatment;
        let own = track.effects.iter().chain(track.coats.iter().flat_map(|coat| &coat.shader));
        let nested = self.parts().nested.iter().flat_map(|nested| nested.cutscene.shaders());
        own.map(|effect| effect.shader.clone()).chain(nested).collect()
    }
}
