//! A whole camera: rig, aim, lens and shake.

use glam::{Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::aim::compose;
use crate::error::in_range;
use crate::horizon::Horizon;
use crate::optics::{FOCAL_LENGTHS, Lineup, half_width_for, width_at};
use crate::rig::Head;
use crate::trail::Trail;
use crate::{
    Aim, Curve, Error, Focus, Framing, Optics, Rig, Shake, Sight, Sizing, Stage, Target, Tracking, View, euler_degrees,
};

/// Everything that is chosen about a camera. The default stands at the origin and looks down -Z.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    pub rig: Rig,
    pub aim: Aim,
    /// Degrees about the camera's own Z axis, added to the rail's.
    pub roll: Curve<f32>,
    pub optics: Optics,
    pub shake: Shake,
    /// The picture that subjects are placed in.
    pub framing: Framing,
}

/// A setup that has been rehearsed against a stage, so that any moment can be viewed with no history.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Camera {
    setup: Setup,
    rig_trail: Trail<Vec3>,
    pans: Vec<f32>,
    aim_trail: Trail<Vec3>,
    horizon: Horizon,
    fill_trail: Trail<f32>,
    /// Metres across the picture, for [`Sizing::AsAt`].
    kept_width: f32,
}

impl Camera {
    /// Works out damping, look-ahead and turns through the vertical for the first `duration` seconds.
    pub fn new(setup: Setup, duration: f64, stage: &dyn Stage) -> Result<Self, Error> {
        in_range((0.0..f64::INFINITY).contains(&duration), "the duration")?;
        let mut camera = Self { setup, ..Self::default() };
        camera.validate()?;
        // Each table is made from those before it.
        camera.rig_trail = camera.setup.rig.trail(duration, stage);
        if let Some(tracking) = camera.setup.aim.tracking() {
            camera.pans = tracking.pans(|at| camera.head(at, stage).position, stage);
            let live = |at| tracking.live(at, camera.head(at, stage), &camera.setup.rig, &camera.pans, stage);
            camera.aim_trail = tracking.lag.trail(duration, live);
            let sight = |at| camera.sight(tracking, at, camera.head(at, stage), stage);
            let loops = matches!(tracking.sight, Sight::AlongRail(_));
            camera.horizon = Horizon::new(duration, loops, |at| sight(at).normalize_or(Vec3::NEG_Z));
            match &camera.setup.optics.sizing {
                Sizing::AsAt(at) => {
                    let off_centre = tracking.off_centre(*at, camera.setup.framing.composed_aspect());
                    let distance = camera.sight(tracking, *at, camera.head(*at, stage), stage).length();
                    camera.kept_width = width_at(camera.setup.optics.lens(*at).half_width(), distance, off_centre);
                }
                Sizing::ZoomToFill(fill) | Sizing::MoveToFill(fill) => {
                    let live = |at| camera.live_fill(tracking, fill, at, camera.head(at, stage), stage);
                    camera.fill_trail = tracking.lag.trail(duration, live);
                }
                Sizing::Free | Sizing::Width(_) => {}
            }
        }
        camera.validate().map(|()| camera)
    }

    /// What the camera was made from.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Checks a camera that was deserialized.
    pub fn validate(&self) -> Result<(), Error> {
        let Setup { rig, aim, roll, optics, shake, framing } = &self.setup;
        rig.validate().and(aim.validate()).and(roll.validate()).and(optics.validate())?;
        shake.validate().and(framing.validate()).and(self.horizon.validate())?;
        self.rig_trail.validate().and(self.aim_trail.validate()).and(self.fill_trail.validate())
    }

    /// The view at a time. `held` is how many seconds the playhead has stood still for, through which handheld shake
    /// carries on. Every number in the view is finite.
    pub fn view(&self, seconds: f64, held: f64, stage: &dyn Stage) -> View {
        let head = self.head(seconds, stage);
        let roll = ((self.setup.roll.sample(seconds) + head.roll) % 360.0).to_radians();
        let mut view = View { position: head.position, rotation: head.rotation, lens: self.setup.optics.lens(seconds) };
        match &self.setup.aim {
            Aim::Rotation(angles) => {
                view.rotation *= euler_degrees(angles.sample(seconds)) * Quat::from_rotation_z(roll)
            }
            Aim::Tracking(tracking) => self.track(&mut view, tracking, seconds, head, roll, stage),
        }
        let focus = self.focus(&view, seconds, stage);
        view.lens.focus_distance =
            focus.filter(|focus| focus.is_finite()).unwrap_or(view.lens.focus_distance).max(view.lens.near);
        self.setup.shake.apply(&mut view, seconds, held);
        let rotation = glam::Vec4::from(view.rotation).try_normalize().map(Quat::from_vec4);
        let lens_sum = view.lens.focal_length + view.lens.far + view.lens.f_stop.unwrap_or_default();
        match rotation {
            Some(rotation) if view.position.is_finite() && lens_sum.is_finite() => View { rotation, ..view },
            _ => View::default(),
        }
    }

    fn head(&self, seconds: f64, stage: &dyn Stage) -> Head {
        self.setup.rig.head(seconds, &self.rig_trail, stage)
    }

    /// From the camera to what it tracks, after any lag.
    fn sight(&self, tracking: &Tracking, seconds: f64, head: Head, stage: &dyn Stage) -> Vec3 {
        let live = || tracking.live(seconds, head, &self.setup.rig, &self.pans, stage);
        let tracked = self.aim_trail.sample(seconds).unwrap_or_else(live);
        if tracking.sight.target().is_some() { tracked - head.position } else { tracked }
    }

    fn track(&self, view: &mut View, tracking: &Tracking, seconds: f64, head: Head, roll: f32, stage: &dyn Stage) {
        let sight = self.sight(tracking, seconds, head, stage);
        let direction = sight.normalize_or(Vec3::NEG_Z);
        let off_centre = tracking.off_centre(seconds, self.setup.framing.composed_aspect());
        let filling = |fill| {
            self.fill_trail.sample(seconds).unwrap_or_else(|| self.live_fill(tracking, fill, seconds, head, stage))
        };
        let half_width = match &self.setup.optics.sizing {
            Sizing::Free => None,
            Sizing::AsAt(_) => Some(half_width_for(self.kept_width, sight.length(), off_centre)),
            Sizing::Width(width) => Some(half_width_for(width.sample(seconds), sight.length(), off_centre)),
            Sizing::ZoomToFill(fill) => Some(filling(fill)),
            Sizing::MoveToFill(fill) => {
                view.position += sight - direction * filling(fill);
                None
            }
        };
        if let Some(half_width) = half_width {
            view.lens.focal_length =
                (view.lens.sensor_width / (2.0 * half_width)).clamp(FOCAL_LENGTHS[0], FOCAL_LENGTHS[1]);
        }
        view.rotation =
            compose(direction, self.horizon.twist(seconds, direction), off_centre * view.lens.half_width(), roll);
    }

    /// What fits a group: the lens's half width when zooming, or the distance from its middle when moving.
    fn live_fill(&self, tracking: &Tracking, fill: &Curve<f32>, seconds: f64, head: Head, stage: &dyn Stage) -> f32 {
        let members = match tracking.sight.target() {
            Some(Target::Group(members)) => members.as_slice(),
            _ => &[],
        };
        let sight = self.sight(tracking, seconds, head, stage);
        let direction = sight.normalize_or(Vec3::NEG_Z);
        let roll = (self.setup.roll.sample(seconds) + head.roll).to_radians();
        let aspect = self.setup.framing.composed_aspect();
        let to_edge = Vec2::new(1.0, 1.0 / aspect) - tracking.off_centre(seconds, aspect).abs();
        let lineup = Lineup {
            members: members.iter().map(|&member| stage.subject(member, seconds)),
            eye: head.position,
            facing: compose(direction, self.horizon.twist(seconds, direction), Vec2::ZERO, roll),
            room: (to_edge * fill.sample(seconds)).max(Vec2::splat(0.01)),
        };
        match self.setup.optics.sizing {
            Sizing::MoveToFill(_) => sight.length() + lineup.retreat(self.setup.optics.lens(seconds).half_width()),
            _ => lineup.half_width(),
        }
    }

    /// Focus is on where a target really is, even while the aim lags behind it.
    fn focus(&self, view: &View, seconds: f64, stage: &dyn Stage) -> Option<f32> {
        let target = match &self.setup.optics.focus {
            Focus::Distance(distance) => return Some(distance.sample(seconds)),
            Focus::Target(target) => target,
            Focus::Aim => self.setup.aim.tracking()?.sight.target()?,
        };
        let (found, forward) = (target.find(seconds, stage), view.rotation * Vec3::NEG_Z);
        // A target that is still out of shot has little or no depth, and would drag the focus up to the lens.
        let depth = |point: Vec3| {
            (point - view.position).dot(forward).max(point.distance(view.position) / 2.0).max(view.lens.near)
        };
        let from = depth(found.from.position);
        Some(found.change.map_or(from, |change| {
            let share = change.share.clamp(0.0, 1.0);
            ((1.0 - share) / from + share / depth(change.to.position)).recip()
        }))
    }
}
