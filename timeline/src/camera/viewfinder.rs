//! Looking through, and at, any one camera, whether or not the edit is on it.

use backlot_camera_tracks::{Dolly, Rail, Setup};
use glam::Vec4;

use super::{Operator, Source};
use crate::{CameraFrame, Clocks, Cutscene, Frame, Time};

/// One of a cutscene's own cameras. Times are the playhead's.
#[derive(Clone, Copy, Debug)]
pub struct Viewfinder<'a> {
    cutscene: &'a Cutscene,
    operator: &'a Operator,
    index: usize,
}

impl Cutscene {
    /// By its index for [`Cutscene::camera_name`]. `None` for the camera of a nested cutscene.
    #[doc(hidden)]
    pub fn camera(&self, index: usize) -> Option<Viewfinder<'_>> {
        self.parts().coverage.operators.get(index).map(|operator| Viewfinder { cutscene: self, operator, index })
    }

    /// A copy in which every shot is seen through one camera, with no blends and none of the shots' fades.
    #[doc(hidden)]
    pub fn through(&self, camera: usize) -> Self {
        self.edited(|parts| {
            for shot in &mut parts.coverage.shots {
                (shot.source, shot.blend, shot.transition) = (Source::Camera(camera), Time::ZERO, None);
                (shot.fade_in, shot.fade_out) = (Time::ZERO, Time::ZERO);
            }
        })
    }

    /// Of one of [`shots`](Self::shots), if the source gives it one.
    pub fn shot_name(&self, index: usize) -> Option<&str> {
        self.parts().coverage.shot_names.get(&index).map(String::as_str)
    }

    /// The times at which the picture cuts from one shot to another, in nested cutscenes too, in order. Motion blur
    /// and anything else that mixes moments must not reach across one.
    pub fn cuts(&self) -> Vec<Time> {
        let (parts, mut cuts) = (self.parts(), Vec::new());
        let inner: Vec<_> = parts.nested.iter().map(|nested| nested.cutscene.cuts()).collect();
        for (number, shot) in self.shots().iter().enumerate() {
            cuts.extend((number > 0 && (shot.blend == Time::ZERO || shot.transition.is_some())).then_some(shot.at));
            if let Source::Cutscene { index, .. } = shot.source {
                let outer = inner[index].iter().filter_map(|&cut| parts.nested[index].placement.outer_time(cut));
                let outer = outer.map(|action| parts.coverage.clock.playhead_of(action));
                cuts.extend(outer.filter(|&cut| cut > shot.at && cut < shot.end));
            }
        }
        cuts.retain(|&cut| cut > Time::ZERO && cut < self.duration());
        cuts
    }
}

impl<'a> Viewfinder<'a> {
    /// Its rig, aim and lens, with their curves.
    pub fn setup(&self) -> &'a Setup {
        self.operator.camera.setup()
    }

    pub fn rail(&self) -> Option<&'a Rail> {
        self.dolly().map(|dolly| &dolly.rail)
    }

    /// Metres along its rail.
    pub fn distance(&self, time: Time) -> Option<f64> {
        self.dolly().map(|dolly| dolly.travel.distance(self.seconds(time)))
    }

    /// Metres along its rail for each second of its own clock, after pins have stretched the speed curve.
    pub fn speed(&self, time: Time) -> Option<f64> {
        self.dolly().map(|dolly| dolly.travel.speed(self.seconds(time)))
    }

    /// Its view, with no blends or fades. `frame` is what [`evaluate`](crate::evaluate) gave for the same `clocks`.
    pub fn view(&self, clocks: impl Into<Clocks>, frame: &Frame) -> CameraFrame {
        let parts = self.cutscene.parts();
        let view = self.operator.view(clocks.into(), &parts.coverage.clock, &parts.cast, &frame.roles, &parts.nested);
        CameraFrame { shot: frame.camera.shot, ..CameraFrame::of(self.index, view, Vec4::ZERO) }
    }

    fn dolly(&self) -> Option<&'a Dolly> {
        self.setup().rig.dolly()
    }

    fn seconds(&self, time: Time) -> f64 {
        self.operator.seconds(time.into(), &self.cutscene.parts().coverage.clock)
    }
}
