//! Sampling one pose of an exported clip, beside Fyrox's animation player on the same keys.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use backlot_assets::{Clip, Interpolation, Property};
use backlot_authoring::{Compiler, DEFAULT_TOLERANCE, Document, export};
use backlot_tests::shared;
use backlot_timeline::Cutscene;
use fyrox::core::math::curve::{Curve, CurveKey, CurveKeyKind};
use fyrox::core::pool::Handle;
use fyrox::generic_animation::track::TrackBinding;
use fyrox::scene::animation::prelude::*;

/// A name, a file, the clip's index or name, and the model's scale.
const CLIPS: [(&str, &str, &str, f32); 8] = [
    ("Fox, Survey", "corpus/gltf/Fox/Fox.glb", "Survey", 0.01),
    ("Fox, Walk", "corpus/gltf/Fox/Fox.glb", "Walk", 0.01),
    ("Fox, Run", "corpus/gltf/Fox/Fox.glb", "Run", 0.01),
    ("CesiumMan", "corpus/gltf/CesiumMan/CesiumMan.glb", "", 1.0),
    ("Knight, Walking_A", "corpus/characters/kaykit/Knight.glb", "Walking_A", 1.0),
    ("Knight, 2H_Melee_Attack_Spin", "corpus/characters/kaykit/Knight.glb", "2H_Melee_Attack_Spin", 1.0),
    ("CMU 01_01", "reference/cmu_01_01.glb", "", 1.0),
    ("CMU 10_03", "reference/cmu_10_03.glb", "", 1.0),
];
const POSES: usize = 1000;

/// Nanoseconds a pose, in the quickest of many runs.
fn time(times: &[f32], mut sample: impl FnMut(f32)) -> f64 {
    let run = |_| {
        let start = Instant::now();
        times.iter().for_each(|&seconds| sample(black_box(seconds)));
        start.elapsed().as_secs_f64()
    };
    (0..60).map(run).fold(f64::INFINITY, f64::min) * 1e9 / times.len() as f64
}

fn for_fyrox(clip: &Clip) -> Animation {
    let mut animation = Animation::default();
    for channel in &clip.channels {
        let (kind, binding) = match channel.property {
            Property::Translation => (TrackValueKind::Vector3, ValueBinding::Position),
            Property::Rotation => (TrackValueKind::UnitQuaternion, ValueBinding::Rotation),
            Property::Scale => (TrackValueKind::Vector3, ValueBinding::Scale),
            _ => continue,
        };
        let way =
            if channel.interpolation == Interpolation::Step { CurveKeyKind::Constant } else { CurveKeyKind::Linear };
        let mut curves = TrackDataContainer::new(kind);
        for (component, curve) in curves.curves_mut().iter_mut().enumerate() {
            let key = |&seconds: &f32| CurveKey::new(seconds, channel.sample(seconds)[component], way.clone());
            *curve = Curve::from(channel.times.iter().map(key).collect::<Vec<_>>());
        }
        animation.add_track_with_binding(
            TrackBinding::new(Handle::new(channel.node as u32 + 1, 1)),
            Track::new(curves, binding),
        );
    }
    animation.fit_length_to_content();
    animation
}

fn main() -> Result<(), Box<dyn Error>> {
    println!(
        "| Clip | Backlot in order, ns | Backlot after a seek, ns | Fyrox in order, ns | Fyrox / Backlot |\n|---|---|---|---|---|"
    );
    let mut compiler = Compiler::default();
    for (name, file, clip, scale) in CLIPS {
        let model = compiler.model(shared(file))?;
        let index = model.clips.iter().position(|other| other.name == clip).unwrap_or(0);
        let seconds = model.clips[index].duration;
        let actor = format!("model = {:?}, scale = {scale}, clips = [{{ at = 0, clip = {index} }}]", shared(file));
        let source =
            format!("format = 1\nfps = 30\nduration = {seconds}\ncameras.main = {{}}\nactors.it = {{ {actor} }}");
        let compiled =
            compiler.compile(&Document::parse(source, "poses.cut.toml")?).cutscene.ok_or("it does not compile")?;
        let cutscene = Cutscene::from_bytes(&export(&compiled, ".".as_ref(), ".".as_ref(), DEFAULT_TOLERANCE)?.bytes)?;

        let in_order: Vec<_> = (0..POSES).map(|pose| (pose as f32 / 60.0) % seconds).collect();
        let scattered: Vec<_> = (0..POSES).map(|pose| (pose as f32 * 0.618_034).fract() * seconds).collect();
        let role = &cutscene.roles()[0];
        let (mut pose, mut weights) = (role.rig().rest().to_vec(), vec![0.0; role.morphs().len()]);
        let [ours, seeking] = [&in_order, &scattered].map(|times| {
            time(times, |seconds| role.part().clips[0].sample(seconds, black_box(&mut pose), &mut weights))
        });
        let mut animation = for_fyrox(&model.clips[index]);
        let theirs = time(&in_order, |_| {
            animation.tick(1.0 / 60.0);
            black_box(animation.pose());
        });
        println!("| {name} | {ours:.0} | {seeking:.0} | {theirs:.0} | {:.1} |", theirs / ours);
    }
    Ok(())
}
