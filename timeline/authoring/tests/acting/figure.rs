//! Small models whose motion is known in closed form.

use std::f32::consts::{FRAC_PI_2, PI};

use backlot_assets::{Channel, Clip, Interpolation, Mesh, Model, Morph, Node, Primitive, Property};
use glam::{Quat, Vec3};

pub fn add_node(model: &mut Model, name: &str, parent: &str, place: [f32; 3]) -> usize {
    let mut node = Node::default();
    (node.name, node.named, node.parent) = (name.into(), true, model.node(parent));
    node.rest.translation = place.into();
    model.nodes.push(node);
    model.nodes.len() - 1
}

pub fn add_clip(model: &mut Model, name: &str, channels: Vec<Channel>) {
    let mut clip = Clip::default();
    clip.duration = channels.iter().map(|channel| channel.times[channel.times.len() - 1]).fold(0.0, f32::max);
    (clip.name, clip.channels) = (name.into(), channels);
    model.clips.push(clip);
}

/// Linear keys, `gaps` of them over one second.
pub fn moving(model: &Model, node: &str, gaps: u16, place: impl Fn(f32) -> Vec3) -> Channel {
    channel(model, node, Property::Translation, gaps, |time| place(time).to_array().into())
}

pub fn turning(model: &Model, node: &str, gaps: u16, turn: impl Fn(f32) -> Quat) -> Channel {
    channel(model, node, Property::Rotation, gaps, |time| turn(time).to_array().into())
}

pub fn channel(model: &Model, node: &str, property: Property, gaps: u16, value: impl Fn(f32) -> Vec<f32>) -> Channel {
    let times: Vec<f32> = (0..=gaps).map(|key| f32::from(key) / f32::from(gaps)).collect();
    let values = times.iter().flat_map(|&time| value(time)).collect();
    Channel::linear(model.node(node).unwrap(), property, times, values)
}

/// A root `base` that carries `arm` and, a metre along X, `tip`, whose mesh has the morph `smile`. Clips last a second.
pub fn machine() -> Model {
    let mut model = Model::default();
    add_node(&mut model, "base", "", [0.0; 3]);
    add_node(&mut model, "arm", "base", [0.0; 3]);
    let tip = add_node(&mut model, "tip", "arm", [1.0, 0.0, 0.0]);
    add_node(&mut model, "spare", "", [0.0; 3]);
    let (mut shape, mut morph) = (mesh(vec![[Vec3::ZERO, Vec3::X * 0.1, Vec3::Y * 0.1]]), Morph::default());
    morph.positions = vec![Vec3::Z * 0.1; 3];
    (shape.morph_names, shape.primitives[0].morphs) = (vec!["smile".into()], vec![morph]);
    (model.meshes, model.nodes[tip].mesh, model.nodes[tip].morph_weights) = (vec![shape], Some(0), vec![0.0]);

    let about_y = |degrees: f32| Quat::from_rotation_y(degrees.to_radians());
    let clips = [
        ("slide", moving(&model, "base", 1, |time| Vec3::X * time)),
        ("rise", moving(&model, "base", 1, |time| Vec3::Y * (1.0 + time))),
        ("swing", turning(&model, "arm", 4, |time| about_y(120.0 * time))),
        ("zero", turning(&model, "arm", 1, |_| about_y(0.0))),
        ("ninety", turning(&model, "arm", 1, |_| about_y(90.0))),
        ("tilt", turning(&model, "arm", 1, |_| Quat::from_rotation_z(1.0))),
        ("grin", channel(&model, "tip", Property::MorphWeights, 1, |time| vec![time])),
        ("grow", channel(&model, "arm", Property::Scale, 2, |time| vec![2.0 * time; 3])),
        ("jump", moving(&model, "base", 10, |time| Vec3::X * time).with_interpolation(Interpolation::Step)),
        // x = t³: the in-tangent, the value and the out-tangent of each key.
        (
            "cube",
            channel(&model, "base", Property::Translation, 2, |t| {
                [3.0 * t * t, t * t * t, 3.0 * t * t].map(|x| [x, 0.0, 0.0]).concat()
            })
            .with_interpolation(Interpolation::Cubic),
        ),
    ];
    clips.into_iter().for_each(|(name, channel)| add_clip(&mut model, name, vec![channel]));
    // A quarter of a circle of radius 1 about (1, 0, 0), setting off along +Z.
    let around = moving(&model, "base", 30, |time| Vec3::X - about_y(90.0 * time) * Vec3::X);
    let corner = vec![around, turning(&model, "base", 30, |time| about_y(90.0 * time))];
    add_clip(&mut model, "corner", corner);
    model.conform().unwrap()
}

/// A stick figure 1.7 m tall in a T-pose, with bones of 0.45 m in its legs and 0.3 m in its arms.
/// Its `Walk` passes the ground at 1 m/s, its `Run` at 3 m/s.
pub fn figure() -> Model {
    let mut model = Model::default();
    let trunk = [("hips", 1.0), ("spine", 0.2), ("chest", 0.25), ("neck", 0.15), ("head", 0.1)];
    trunk.into_iter().fold("", |parent, (name, height)| {
        add_node(&mut model, name, parent, [0.0, height, 0.0]);
        name
    });
    for (side, x) in [("l", 1.0), ("r", -1.0)] {
        let arm = [("upperarm", [0.2, 0.05, 0.0]), ("lowerarm", [0.3, 0.0, 0.0]), ("hand", [0.3, 0.0, 0.0])];
        let down = [0.0, -0.45, 0.0];
        let leg = [("upperleg", [0.1, 0.0, 0.0]), ("lowerleg", down), ("foot", down), ("toes", [0.0, -0.1, 0.12])];
        for (top, bones) in [("chest", &arm[..]), ("hips", &leg), ("head", &[("eye", [0.03, 0.0, 0.08])])] {
            bones.iter().fold(top.to_owned(), |parent, (bone, place)| {
                add_node(&mut model, &format!("{bone}.{side}"), &parent, [x * place[0], place[1], place[2]]);
                format!("{bone}.{side}")
            });
        }
    }
    for (name, speed, stance, lift) in [("Idle", 0.0, 0.6, 0.0), ("Walk", 1.0, 0.6, 0.12), ("Run", 3.0, 0.2, 0.25)] {
        let mut channels = vec![moving(&model, "hips", 1, |_| Vec3::Y * 0.93)];
        for (side, lag) in [("l", 0.0), ("r", 0.5)] {
            // The pitch of the line from hip to ankle, and of the thigh from that line.
            let angles = |time: f32| {
                let (phase, reach) = ((time + lag).fract(), speed * stance / 2.0);
                let swung = ((phase - stance) / (1.0 - stance)).max(0.0);
                let z = reach - speed * phase + speed * swung * swung * (3.0 - 2.0 * swung);
                let drop = 0.83 - lift * (PI * swung).sin();
                (-z.atan2(drop), (z.hypot(drop) / 0.9).acos())
            };
            for (bone, line, knee) in [("upperleg", 1.0, -1.0), ("lowerleg", 0.0, 2.0), ("foot", -1.0, -1.0)] {
                let turn = |time| Quat::from_rotation_x(line * angles(time).0 + knee * angles(time).1);
                channels.push(turning(&model, &format!("{bone}.{side}"), 30, turn));
            }
        }
        add_clip(&mut model, name, channels);
    }
    let wave = turning(&model, "upperarm.l", 10, |time| Quat::from_rotation_z(FRAC_PI_2 * time));
    add_clip(&mut model, "Wave", vec![wave]);
    model.conform().unwrap()
}

fn mesh(triangles: Vec<[Vec3; 3]>) -> Mesh {
    let (mut mesh, mut primitive) = (Mesh::default(), Primitive::default());
    (primitive.indices, primitive.positions) = ((0..3 * triangles.len() as u32).collect(), triangles.concat());
    mesh.primitives.push(primitive);
    mesh
}

/// A cube from the origin to (1, 1, 1), to be scaled into floors and walls.
pub fn block() -> Model {
    let face = |(axis, side): (usize, f32)| {
        let [out, u, v] = [0, 1, 2].map(|step| Vec3::AXES[(axis + step) % 3]);
        let corner = out * side;
        [[corner, corner + u, corner + u + v], [corner, corner + u + v, corner + v]]
    };
    let mut model = Model::default();
    add_node(&mut model, "block", "", [0.0; 3]);
    model.meshes.push(mesh((0..3).flat_map(|axis| [(axis, 0.0), (axis, 1.0)]).flat_map(face).collect()));
    model.nodes[0].mesh = Some(0);
    model.conform().unwrap()
}
