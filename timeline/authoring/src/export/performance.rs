//! Writes an actor's finished performance as a glTF clip on its own model.

use std::path::Path;

use backlot_assets::{Channel, Clip, Model, Node, Property};
use backlot_timeline::{Cutscene, Frame, Role, RoleFrame, Time, Transform, evaluate};

use super::ExportError;
use crate::Compiler;
use crate::nearest::unknown;

/// Keys come at the first multiple of the frame rate that is at least this, so that IK holds between frames too.
const LEAST_RATE: f64 = 60.0;
/// The most joint poses in one recording: 1 GiB of keys.
const MOST_POSES: f64 = 25e6;

/// A GLB of an actor's model with one clip, named after it: all that it does over the cutscene, with layers, look-at
/// and IK. A new root node carries its place in the world. `folder` is where the cutscene's asset paths start.
///
/// glTF cannot hide a node: meshes that never show are left out, and those that come and go are scaled to nothing.
pub fn export_performance(
    compiler: &mut Compiler,
    cutscene: &Cutscene,
    folder: &Path,
    actor: &str,
) -> Result<Vec<u8>, ExportError> {
    let names = || cutscene.roles().iter().map(Role::name);
    let index = names().position(|name| name == actor);
    let index = index.ok_or_else(|| ExportError::UnknownActor(unknown("actor", actor, names()).to_string()))?;
    let (role, fps) = (&cutscene.roles()[index], 1.0 / cutscene.frame_rate().time_of(1).seconds());
    let (rate, seconds) = (fps * (LEAST_RATE / fps - 0.01).ceil().max(1.0), cutscene.duration().seconds());
    if seconds * rate * role.rig().len() as f64 > MOST_POSES {
        return Err(ExportError::TooLong(format!(
            "`{actor}` has too many joints to record for {}",
            cutscene.duration()
        )));
    }
    let mut times: Vec<f64> =
        (0..=(seconds * rate).ceil() as u32).map(|key| (f64::from(key) / rate).min(seconds)).collect();
    times.dedup_by_key(|time| *time as f32);
    let mut frame = Frame::default();
    let sample = |&seconds: &f64| {
        evaluate(cutscene, Time::from_seconds(seconds), &mut frame);
        frame.roles[index].clone()
    };
    let recording = Recording {
        frames: times.iter().map(sample).collect(),
        times: times.iter().map(|&time| time as f32).collect(),
    };

    let model = compiler.model(folder.join(role.model())).map_err(ExportError::Model)?;
    let model = recording.put_on(Model::clone(&model), role, seconds as f32)?;
    let written = model.conform().and_then(|model| backlot_assets::write_glb(&model));
    written.map_err(|error| ExportError::Model(error.message().into()))
}

struct Recording {
    times: Vec<f32>,
    frames: Vec<RoleFrame>,
}

impl Recording {
    /// Makes this the only clip of the role's model, under a new root.
    fn put_on(&self, mut model: Model, role: &Role, duration: f32) -> Result<Model, ExportError> {
        let missing = |name: &String| ExportError::Model(format!("`{}` has no node `{name}` any more", role.model()));
        let nodes = role.rig().names().iter().map(|name| model.node(name).ok_or_else(|| missing(name)));
        let nodes: Vec<usize> = nodes.collect::<Result<_, _>>()?;
        let mut clip = Clip::default();
        (clip.name, clip.duration) = (role.name().into(), duration);
        for (joint, &node) in nodes.iter().enumerate() {
            let is_hidden = |frame: &RoleFrame| role.rig().ancestry(joint).any(|joint| frame.hidden[joint]);
            let never_shows = self.frames.iter().all(is_hidden);
            clip.channels.extend(self.channels(node, |frame| (frame.pose[joint], never_shows || !frame.hidden[joint])));
            let own = &mut model.nodes[node];
            if never_shows {
                (own.mesh, own.skin, own.morph_weights) = (None, None, Vec::new());
            }
            let slots: Vec<usize> = (0..role.morphs().len()).filter(|&slot| role.morphs()[slot].0 == joint).collect();
            if !slots.is_empty() && slots.len() == own.morph_weights.len() {
                let weights = |frame: &RoleFrame| slots.iter().map(|&slot| frame.morph_weights[slot]).collect();
                clip.channels.push(self.channel(node, Property::MorphWeights, weights));
            }
        }
        let (root, mut stage) = (model.nodes.len(), Node::default());
        (stage.name, stage.named) = (format!("{} on stage", role.name()), true);
        // A skinned mesh follows its joints alone, and glTF wants it left at the top.
        let has_children = |node: usize| model.nodes.iter().any(|other| other.parent == Some(node));
        let tops: Vec<usize> = (0..root)
            .filter(|&node| {
                model.nodes[node].parent.is_none() && (model.nodes[node].skin.is_none() || has_children(node))
            })
            .collect();
        tops.into_iter().for_each(|node| model.nodes[node].parent = Some(root));
        model.nodes.push(stage);
        clip.channels.extend(self.channels(root, |frame| (frame.transform, frame.visible)));
        model.clips = vec![clip];
        Ok(model)
    }

    /// `state` gives a node's transform, and whether it shows.
    fn channels(&self, node: usize, state: impl Fn(&RoleFrame) -> (Transform, bool)) -> [Channel; 3] {
        let scale = |(transform, shows): (Transform, bool)| (transform.scale * f32::from(shows)).to_array().into();
        [
            self.channel(node, Property::Translation, |frame| state(frame).0.translation.to_array().into()),
            self.channel(node, Property::Rotation, |frame| state(frame).0.rotation.normalize().to_array().into()),
            self.channel(node, Property::Scale, |frame| scale(state(frame))),
        ]
    }

    /// Keys inside a run of equal values are left out.
    fn channel(&self, node: usize, property: Property, value: impl Fn(&RoleFrame) -> Vec<f32>) -> Channel {
        let values: Vec<Vec<f32>> = self.frames.iter().map(value).collect();
        let matters = |&key: &usize| {
            key == 0 || key + 1 == values.len() || values[key - 1] != values[key] || values[key] != values[key + 1]
        };
        let keys = (0..values.len()).filter(matters);
        let (times, values) =
            (keys.clone().map(|key| self.times[key]).collect(), keys.flat_map(|key| values[key].clone()).collect());
        Channel::linear(node, property, times, values)
    }
}
