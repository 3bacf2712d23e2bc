//! From a frame to what the pipeline needs beyond the graph.

use backlot_render::{Setup, Sky};
use backlot_timeline::{Frame, Sky as SkyFrame};

use crate::Reel;

pub(crate) fn describe(reel: &Reel, frame: &Frame, setup: &mut Setup) {
    (setup.position, setup.rotation, setup.lens) = (frame.camera.position, frame.camera.rotation, frame.camera.lens);
    (setup.framing, setup.fade, setup.exposure) = (reel.cutscene.framing(), frame.camera.fade, frame.look.exposure);
    setup.sky = match frame.sky {
        SkyFrame::Uniform { color } => Sky::uniform(color),
        SkyFrame::Gradient { zenith, horizon, ground } => Sky::gradient(zenith, horizon, ground),
        _ => Sky::default(),
    };
}
