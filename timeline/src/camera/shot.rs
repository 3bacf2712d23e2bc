//! One entry in the edit.

use backlot_camera_tracks::{Curve, Ease};
use glam::{Quat, Vec3, Vec4};
use serde::{Deserialize, Serialize};

use crate::Time;

/// The picture comes from one source from `at` up to, but not at, `end`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shot {
    pub at: Time,
    /// The next shot's start, or the cutscene's end.
    pub end: Time,
    #[doc(hidden)]
    pub source: Source,
    /// How long the view takes to get here from the shot before. Zero is a cut.
    pub blend: Time,
    /// Of the blend.
    #[doc(hidden)]
    pub ease: Ease,
    /// With this, both shots show during `blend`, and the camera does not move between them. It is the key of a wipe.
    #[doc(hidden)]
    pub transition: Option<usize>,
    /// From `fade_color`, starting at `at`.
    #[doc(hidden)]
    pub fade_in: Time,
    /// To `fade_color`, ending at `end`.
    #[doc(hidden)]
    pub fade_out: Time,
    /// Linear RGB.
    #[doc(hidden)]
    pub fade_color: Vec3,
    /// Which way round the blend turns.
    pub(super) way: Quat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Source {
    /// An index for [`Cutscene::camera_name`](crate::Cutscene::camera_name).
    Camera(usize),
    /// The edit of a nested cutscene, counted in the order in which the source names them.
    Cutscene { index: usize, first_camera: usize },
}

impl Shot {
    /// A cut, with no fades.
    #[doc(hidden)]
    pub fn new(at: Time, source: Source) -> Self {
        let none = Time::ZERO;
        Self {
            at,
            end: Time::LIMIT,
            source,
            blend: none,
            ease: Ease::Smooth,
            transition: None,
            fade_in: none,
            fade_out: none,
            fade_color: Vec3::ZERO,
            way: Quat::IDENTITY,
        }
    }

    pub(super) fn is_blending(&self, time: Time) -> bool {
        self.transition.is_none() && time < self.at + self.blend
    }

    pub(super) fn is_mixing(&self, time: Time) -> bool {
        self.transition.is_some() && time < self.at + self.blend
    }

    pub(super) fn blended(&self, time: Time) -> f32 {
        self.ease.apply((time - self.at).share_of(self.blend)) as f32
    }

    pub(super) fn fade(&self, time: Time) -> Vec4 {
        let clear = (time - self.at).share_of(self.fade_in).min((self.end - time).share_of(self.fade_out));
        self.fade_color.extend(1.0 - Ease::Smooth.apply(clear) as f32)
    }

    pub(super) fn is_valid(&self) -> bool {
        let lengths = [self.blend, self.fade_in, self.fade_out];
        lengths.iter().all(|length| (Time::ZERO..=Time::LIMIT).contains(length))
            && self.at.is_within_limit()
            && self.end.is_within_limit()
            && self.fade_color.is_finite()
    }
}

/// A keyed colour over the whole edit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fade {
    pub opacity: Curve<f32>,
    pub color: Curve<Vec3>,
}

impl Fade {
    pub(super) fn at(&self, time: Time) -> Vec4 {
        self.color.sample(time.seconds()).max(Vec3::ZERO).extend(self.opacity.sample(time.seconds()).clamp(0.0, 1.0))
    }
}

/// One fade laid over another.
pub(super) fn over(top: Vec4, under: Vec4) -> Vec4 {
    from_premultiplied(premultiplied(top) + premultiplied(under) * (1.0 - top.w))
}

pub(super) fn crossfade(from: Vec4, to: Vec4, share: f32) -> Vec4 {
    from_premultiplied(premultiplied(from).lerp(premultiplied(to), share.clamp(0.0, 1.0)))
}

fn premultiplied(fade: Vec4) -> Vec4 {
    (fade.truncate() * fade.w).extend(fade.w)
}

fn from_premultiplied(fade: Vec4) -> Vec4 {
    if fade.w > 0.0 { (fade.truncate() / fade.w).extend(fade.w.min(1.0)) } else { Vec4::ZERO }
}
