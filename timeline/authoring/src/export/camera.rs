//! The edit's camera as glTF.

use backlot_assets::{Camera, Channel, Clip, Model, Node, Property, Transform, write_glb};
use backlot_timeline::{CameraFrame, Cutscene, Frame, Time, evaluate};
use glam::{Quat, Vec3};

use super::ExportError;

/// glTF cannot mix steps and lines in one channel, so a cut is a line of a millisecond, which ends on the cut.
const CUT: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 1000);
/// Each is held in memory. This is over four hours at 60 fps.
const MOST_FRAMES: i64 = 1_000_000;

/// A GLB with one camera that sees what the edit shows, with a key on every frame and on both sides of every cut.
/// A zoom is written with `KHR_animation_pointer`.
pub fn export_camera(cutscene: &Cutscene) -> Result<Vec<u8>, ExportError> {
    if cutscene.frame_rate().frame_at(cutscene.duration()) > MOST_FRAMES {
        return Err(ExportError::TooLong(format!("a camera of more than {MOST_FRAMES} frames is too long for glTF")));
    }
    let (times, views) = views(cutscene);
    let aspect = cutscene.framing().composed_aspect();
    let fov = |view: &CameraFrame| 2.0 * (view.lens.half_width() / aspect).atan();
    let (near, far) =
        views.iter().fold((f32::MAX, 0.0_f32), |(near, far), view| (near.min(view.lens.near), far.max(view.lens.far)));

    let mut node = Node::default();
    (node.name, node.named) = ("camera".into(), true);
    node.rest = Transform { translation: views[0].position, rotation: views[0].rotation, scale: Vec3::ONE };
    node.camera =
        Some(Camera::Perspective { vertical_fov: fov(&views[0]), aspect: Some(aspect), near, far: Some(far) });

    let channel = |property, values| Channel::linear(0, property, times.clone(), values);
    // Some tools interpolate a quaternion's components, and go the long way round where its sign changes.
    let rotations = views.iter().scan(views[0].rotation, |before: &mut Quat, view| {
        *before = if before.dot(view.rotation) < 0.0 { -view.rotation } else { view.rotation };
        Some(before.to_array())
    });
    let mut clip = Clip::default();
    clip.name = "edit".into();
    clip.channels
        .push(channel(Property::Translation, views.iter().flat_map(|view| view.position.to_array()).collect()));
    clip.channels.push(channel(Property::Rotation, rotations.flatten().collect()));
    if views.iter().any(|view| fov(view) != fov(&views[0])) {
        clip.channels.push(channel(Property::FieldOfView, views.iter().map(fov).collect()));
    }

    let mut model = Model::default();
    (model.nodes, model.clips) = (vec![node], vec![clip]);
    write_glb(&model).map_err(|error| ExportError::Model(error.message().into()))
}

/// Never empty.
fn views(cutscene: &Cutscene) -> (Vec<f32>, Vec<CameraFrame>) {
    let (rate, cuts) = (cutscene.frame_rate(), cutscene.cuts());
    let frames = rate.frames_in(Time::ZERO..cutscene.duration()).map(|frame| rate.time_of(frame));
    let around_cuts = cuts.iter().flat_map(|&cut| [(cut - CUT).max(Time::ZERO), cut]);
    let mut moments: Vec<_> = frames.chain(around_cuts).chain([cutscene.duration()]).collect();
    moments.sort();
    // Rounding a cut's time up would leave its own frame a sliver of the shot before.
    let seconds = |moment: Time| {
        let nearest = moment.seconds() as f32;
        if cuts.binary_search(&moment).is_ok() { nearest.next_down() } else { nearest }
    };
    let (mut times, mut views, mut frame) = (Vec::<f32>::new(), Vec::new(), Frame::default());
    for moment in moments {
        if times.last().is_none_or(|&last| last < seconds(moment)) {
            evaluate(cutscene, moment, &mut frame);
            times.push(seconds(moment));
            views.push(frame.camera);
        }
    }
    (times, views)
}
