//! All of a cutscene's cameras and shots, evaluated together.

use std::collections::BTreeMap;
use std::sync::Arc;

use backlot_camera_tracks::{Framing, View};
use glam::Vec4;
use serde::{Deserialize, Serialize};

use super::shot::{crossfade, over};
use super::{ActionClock, Fade, Operator, Shot, Source};
use crate::nested::Nested;
use crate::{CameraFrame, Cast, Clocks, Cutscene, Frame, RoleFrame, Time, evaluate};

/// How many cameras one frame may take. Overlapping blends add to it, and nesting multiplies it.
const MOST_VIEWS: usize = 4096;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Coverage {
    pub framing: Framing,
    pub operators: Vec<Arc<Operator>>,
    /// Of the operators, then of the cameras in nested cutscenes.
    pub names: Vec<String>,
    /// In order of time, and never empty. The first also covers the time before it.
    pub shots: Vec<Shot>,
    /// By index, for the shots that have one.
    pub shot_names: BTreeMap<usize, String>,
    pub fade: Fade,
    pub clock: ActionClock,
}

impl Default for Coverage {
    /// One camera at the origin.
    fn default() -> Self {
        Self {
            framing: Framing::default(),
            operators: vec![Arc::default()],
            names: vec!["camera".into()],
            shots: vec![Shot::new(Time::ZERO, Source::Camera(0))],
            shot_names: BTreeMap::new(),
            fade: Fade::default(),
            clock: ActionClock::default(),
        }
    }
}

/// What the cameras see in one frame.
#[derive(Clone, Copy)]
struct Scene<'a> {
    clocks: Clocks,
    cast: &'a Cast,
    roles: &'a [RoleFrame],
    nested: &'a [Nested],
}

impl Coverage {
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// The clocks that roles, lights and the look run on.
    pub fn action(&self, clocks: Clocks) -> Clocks {
        self.clock.action(clocks)
    }

    pub fn evaluate(
        &self,
        clocks: Clocks,
        cast: &Cast,
        roles: &[RoleFrame],
        nested: &[Nested],
        camera: &mut CameraFrame,
    ) {
        let (shot, time) = (self.shot_at(clocks.playhead), clocks.playhead);
        *camera = self.edit(shot, Scene { clocks, cast, roles, nested });
        camera.shot = shot;
        camera.fade = over(self.fade.at(time), over(self.shots[shot].fade(time), camera.fade));
    }

    /// The index of the shot that is on, and how far its dissolve or wipe has got, if that is under way.
    pub(crate) fn mixing(&self, time: Time) -> (usize, Option<f32>) {
        let index = self.shot_at(time);
        let shot = &self.shots[index];
        (index, (index > 0 && shot.is_mixing(time)).then(|| shot.blended(time).clamp(0.0, 1.0)))
    }

    fn shot_at(&self, time: Time) -> usize {
        self.shots.partition_point(|shot| shot.at <= time).saturating_sub(1)
    }

    /// The latest shot up to `last` that is not blending from the one before it.
    fn settled_shot(&self, last: usize, time: Time) -> usize {
        self.shots[..=last].iter().rposition(|shot| !shot.is_blending(time)).unwrap_or(0)
    }

    /// 1 in a shot that `counts` and 0 in any other, and between the two in a blend.
    pub(crate) fn share_of(&self, time: Time, counts: impl Fn(usize) -> bool) -> f32 {
        let (last, whole) = (self.shot_at(time), |shot| f32::from(counts(shot)));
        let first = self.settled_shot(last, time);
        let blend = |from: f32, shot| from + (whole(shot) - from) * self.shots[shot].blended(time).clamp(0.0, 1.0);
        (first + 1..=last).fold(whole(first), blend)
    }

    /// The view if the edit ended with shot `last`. A blend leaves from the live view, which may itself be a blend.
    fn edit(&self, last: usize, scene: Scene) -> CameraFrame {
        let time = scene.clocks.playhead;
        let first = self.settled_shot(last, time);
        self.shots[first + 1..=last].iter().fold(self.source(first, scene), |from, shot| {
            let (to, share) = (self.view(shot.source, scene), shot.blended(time));
            let view = View::from(from).blend(&to.into(), share, shot.way);
            CameraFrame::of(to.camera, view, crossfade(from.fade, to.fade, share))
        })
    }

    fn source(&self, shot: usize, scene: Scene) -> CameraFrame {
        self.view(self.shots[shot].source, scene)
    }

    fn view(&self, source: Source, scene: Scene) -> CameraFrame {
        let Scene { clocks, roles, nested, .. } = scene;
        match source {
            Source::Camera(index) => {
                let view = self.through(index, scene);
                view.map_or_else(CameraFrame::default, |view| CameraFrame::of(index, view, Vec4::ZERO))
            }
            Source::Cutscene { index, first_camera } => {
                let mut camera = CameraFrame::default();
                nested[index].camera(self.action(clocks), roles, &mut camera);
                CameraFrame { camera: first_camera + camera.camera, ..camera }
            }
        }
    }

    /// The view of a camera by its place in `names`, however deeply it is nested.
    fn through(&self, index: usize, Scene { clocks, cast, roles, nested }: Scene) -> Option<View> {
        if let Some(operator) = self.operators.get(index) {
            return Some(operator.view(clocks, &self.clock, cast, roles, nested));
        }
        let mut index = index - self.operators.len();
        for inner in nested {
            if index < inner.cutscene.camera_count() {
                let (parts, clocks) = (inner.cutscene.parts(), inner.placement.clocks(self.action(clocks)));
                let scene = Scene { clocks, cast: &parts.cast, roles: inner.roles_in(roles), nested: &parts.nested };
                return parts.coverage.through(index, scene);
            }
            index -= inner.cutscene.camera_count();
        }
        None
    }

    /// Fixes each blend to turn the way that is shortest half way through it. `cutscene` holds this coverage.
    pub fn settle_blends(&mut self, cutscene: &Cutscene) {
        let (parts, mut frame) = (cutscene.parts(), Frame::default());
        for index in 1..self.shots.len() {
            let shot = self.shots[index];
            if shot.blend > Time::ZERO {
                let clocks = (shot.at + Time::from_ticks(shot.blend.ticks() / 2)).into();
                evaluate(cutscene, clocks, &mut frame);
                let scene = Scene { clocks, cast: &parts.cast, roles: &frame.roles, nested: &parts.nested };
                let from = View::from(self.edit(index - 1, scene));
                self.shots[index].way = from.turn_to(&self.source(index, scene).into());
            }
        }
    }

    pub fn validate(&self, cast: &Cast, nested: &[Nested]) -> Result<(), String> {
        let curves = self.framing.validate().and(self.fade.opacity.validate()).and(self.fade.color.validate());
        curves.map_err(|error| error.to_string())?;
        self.operators.iter().try_for_each(|operator| operator.validate(cast, nested))?;
        let cameras = self.operators.len() + nested.iter().map(|nested| nested.cutscene.camera_count()).sum::<usize>();
        let exists = |shot: &Shot| match shot.source {
            Source::Camera(index) => index < cameras.min(self.names.len()),
            Source::Cutscene { index, first_camera } => nested
                .get(index)
                .is_some_and(|nested| first_camera.saturating_add(nested.cutscene.camera_count()) <= self.names.len()),
        };
        if self.shots.is_empty() || !self.shots.iter().all(exists) {
            return Err("a shot's camera does not exist".into());
        }
        if !self.shots.iter().all(Shot::is_valid) || !self.shots.is_sorted_by_key(|shot| shot.at) {
            return Err("the shots' times are out of range or out of order".into());
        }
        self.check_effort(nested)
    }

    pub fn check_effort(&self, nested: &[Nested]) -> Result<(), String> {
        if self.views(nested) > MOST_VIEWS {
            return Err(format!("overlapping blends could mix more than {MOST_VIEWS} cameras in one frame"));
        }
        Ok(())
    }

    /// An upper bound on the cameras that one frame evaluates.
    fn views(&self, nested: &[Nested]) -> usize {
        let (mut chain, mut longest) = (1, 1);
        for pair in self.shots.windows(2) {
            chain = match (pair[1].blend > Time::ZERO, pair[0].is_blending(pair[1].at)) {
                (false, _) => 1,
                (true, false) => 2,
                (true, true) => chain + 1,
            };
            longest = chain.max(longest);
        }
        let inner =
            nested.iter().map(|nested| nested.cutscene.parts()).map(|parts| parts.coverage.views(&parts.nested));
        inner.max().unwrap_or(1).saturating_mul(longest)
    }
}

impl CameraFrame {
    pub(super) fn of(camera: usize, View { position, rotation, lens, .. }: View, fade: Vec4) -> Self {
        Self { camera, shot: 0, position, rotation, lens, fade }
    }
}

impl From<CameraFrame> for View {
    fn from(CameraFrame { position, rotation, lens, .. }: CameraFrame) -> Self {
        Self::new(position, rotation, lens)
    }
}
