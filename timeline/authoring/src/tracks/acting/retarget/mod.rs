//! Fits a clip from another file to a puppet: by name where the rigs agree, or else bone by bone as a humanoid.

mod girth;
mod stance;
mod transfer;

use std::path::Path;
use std::sync::Arc;

use backlot_assets::Model;
use backlot_timeline::Transform;
use backlot_timeline::acting::{Clip, Interpolation, Property};
use glam::{Affine3A, Quat, Vec4};

use super::binding::{Track, assemble, bind, blocks, key_times, part_of, tracks};
use super::humanoid::Overrides;
use super::puppet::{Puppet, model_space};
use super::source;
use crate::Problem;

/// Steps and cubic spans are baked this many times a second, since only their keys would not show their shape.
const BAKE_RATE: f32 = 60.0;
/// However long the clip, baking adds no more keys than this.
const MOST_BAKED: f32 = 100_000.0;

/// The source's side of a retargeting.
struct Donor {
    puppet: Puppet,
    clip: Clip,
    times: Vec<f32>,
}

impl Donor {
    fn world(&self, seconds: f32) -> Vec<Affine3A> {
        model_space(&self.puppet.rig, &self.puppet.pose(&self.clip, seconds))
    }
}

fn is_capture(model: &Model) -> bool {
    let is_bvh = |file: &Path| file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("bvh"));
    model.files.first().is_some_and(|file| is_bvh(file))
}

/// `retarget` forces the choice. `from` is the clip's time at which a capture stands on the actor's mark.
pub(super) fn fit(
    puppet: &Puppet,
    source: &Arc<Model>,
    index: usize,
    bones: Overrides,
    retarget: Option<bool>,
    from: f32,
) -> Result<Arc<Clip>, Problem> {
    let donor = Puppet::new(source.clone(), (0..source.nodes.len()).collect(), bones);
    let (mut clip, rest) = (bind(&donor, source, index), donor.rig.rest());
    // Some BVH writers give every joint a position of zero, meaning no change. No bone really has no length.
    let collapses = |track: &Track| {
        let is_short = |value: &Vec4| value.length() < 0.25 * rest[track.target].translation.length();
        track.property == Property::Translation && track.values.iter().all(is_short)
    };
    let mut kept = tracks(&clip);
    kept.retain(|track| !(is_capture(source) && collapses(track)));
    clip.blocks = blocks(&kept);
    let donor = Donor { times: bake_times(&kept), puppet: donor, clip };
    let twin = |joint: usize| Some((joint, puppet.rig.joint(&donor.puppet.rig.names()[joint])?));
    let pairs: Vec<_> = donor.clip.joints.iter().filter_map(|&joint| twin(joint as usize)).collect();
    let by_name = source::own(puppet, source, index).clip;
    let shares_names = 2 * pairs.len() >= donor.clip.joints.len();
    match (retarget, &donor.puppet.humanoid, &puppet.humanoid) {
        (Some(false), ..) => {}
        (None, ..) if shares_names && has_same_axes(&donor.puppet, puppet, &pairs) => {}
        (None, ..) if shares_names && has_same_shape(&donor.puppet, puppet, &pairs) => {
            return Ok(Arc::new(across_axes(&donor, puppet, &pairs, &by_name)));
        }
        (_, Ok(from_body), Ok(to_body)) => {
            return Ok(Arc::new(transfer::transfer(&donor, from_body, puppet, to_body, from)));
        }
        (None, ..) if shares_names => {}
        (None, Err(_), Err(_)) if !pairs.is_empty() => {}
        (_, Err(bone), _) => return Err(missing(&donor, "the clip's file", bone, "this clip's")),
        (_, _, Err(bone)) => return Err(missing(&donor, "the model", bone, "the actor's")),
    }
    Ok(by_name)
}

fn missing(donor: &Donor, whose: &str, bone: &str, table: &str) -> Problem {
    let message =
        format!("the clip `{}` is for another rig, and {whose} has no joint known as `{bone}`", donor.clip.name);
    Problem::error(message).with_help(format!("to retarget it, add `bones = {{ {bone} = \"...\" }}` to {table} table"))
}

/// Whether one rig's local transforms mean the same in the other.
fn has_same_axes(donor: &Puppet, puppet: &Puppet, pairs: &[(usize, usize)]) -> bool {
    let (mut inner, mut agreeing) = (0, 0);
    for &(from, to) in pairs {
        let parents = (donor.rig.parents()[from], puppet.rig.parents()[to]);
        if parents.0.zip(parents.1).is_some_and(|parents| pairs.contains(&parents)) {
            let (a, b) = (donor.rig.rest()[from].translation, puppet.rig.rest()[to].translation);
            inner += 1;
            agreeing += usize::from(a.distance(b) <= 0.4 * a.length().max(b.length()) + 1e-5);
            continue;
        }
        let axes = |puppet: &Puppet, parent: Option<usize>| {
            parent.map_or(Affine3A::IDENTITY, |joint| puppet.rest[joint]).matrix3
        };
        let (a, b) = (axes(donor, parents.0), axes(puppet, parents.1));
        if !a.abs_diff_eq(b, 0.05 * a.x_axis.length()) {
            return false;
        }
    }
    5 * agreeing >= 4 * inner
}

/// Whether the joints stand in the same places at rest, as one rig does when saved with other units or axes.
fn has_same_shape(donor: &Puppet, puppet: &Puppet, pairs: &[(usize, usize)]) -> bool {
    let near = 0.002 * puppet.height();
    pairs.iter().all(|&(from, to)| donor.rest_position(from).distance(puppet.rest_position(to)) <= near)
}

/// Moves each joint through the model's space as its twin moves.
fn across_axes(donor: &Donor, puppet: &Puppet, pairs: &[(usize, usize)], by_name: &Clip) -> Clip {
    let joints: Vec<usize> = pairs.iter().map(|pair| pair.1).collect();
    let mut clip = bake(&donor.clip.name, puppet, &donor.times, &joints, |seconds| {
        let (theirs, mut ours, mut pose) = (donor.world(seconds), Vec::<Affine3A>::new(), puppet.rig.rest().to_vec());
        for (joint, parent) in puppet.rig.parents().iter().enumerate() {
            let parent = parent.map_or(Affine3A::IDENTITY, |parent| ours[parent]);
            if let Some(&(from, _)) = pairs.iter().find(|pair| pair.1 == joint) {
                let moved = theirs[from] * donor.puppet.rest[from].inverse() * puppet.rest[joint];
                pose[joint] = Transform::from_affine(&(parent.inverse() * moved));
            }
            ours.push(parent * pose[joint].to_affine());
        }
        pose
    });
    let morphs: Vec<_> = tracks(by_name).into_iter().filter(|track| track.property == Property::MorphWeight).collect();
    clip.blocks.extend(blocks(&morphs));
    clip
}

/// The times at which linear keys reproduce `tracks`. Never empty.
pub(super) fn bake_times(tracks: &[Track]) -> Vec<f32> {
    let moving = || tracks.iter().filter(|track| track.times.len() > 1);
    let mut times = key_times(moving());
    let end = times.last().copied().unwrap_or(0.0);
    if times.is_empty() || moving().any(|track| track.interpolation != Interpolation::Linear) {
        let rate = BAKE_RATE.min(MOST_BAKED / end.abs());
        times.extend((0..=(end * rate) as u32).map(|step| step as f32 / rate));
        times.sort_by(f32::total_cmp);
        times.dedup_by(|later, earlier| *later - *earlier < 1e-4);
    }
    times
}

/// Linear keys for `joints` from whole poses. What is not finite, as under a joint of no size, stays at rest.
pub(super) fn baked_tracks(
    puppet: &Puppet,
    times: &[f32],
    joints: &[usize],
    pose: impl Fn(f32) -> Vec<Transform>,
) -> Vec<Track> {
    let mut tracks = Vec::new();
    for property in [Property::Rotation, Property::Translation, Property::Scale] {
        let empty = |&target| Track {
            property,
            target,
            interpolation: Interpolation::Linear,
            times: times.to_vec(),
            values: Vec::new(),
        };
        tracks.extend(joints.iter().map(empty));
    }
    for pose in times.iter().map(|&seconds| pose(seconds)) {
        for track in &mut tracks {
            let [value, rest] = [&pose[..], puppet.rig.rest()].map(|pose| part_of(&pose[track.target], track.property));
            track.values.push(if value.is_finite() { value } else { rest });
        }
    }
    tracks
}

fn bake(name: &str, puppet: &Puppet, times: &[f32], joints: &[usize], pose: impl Fn(f32) -> Vec<Transform>) -> Clip {
    assemble(name, puppet.rig.rest(), baked_tracks(puppet, times, joints, pose))
}

pub(super) fn rotation(matrix: &Affine3A) -> Quat {
    Transform::from_affine(matrix).rotation
}
