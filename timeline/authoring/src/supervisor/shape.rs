//! A model as rigid pieces that rays can be cast at in any pose, with no skinning from frame to frame.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, OnceLock};

use backlot_assets::{Alpha, Bounds, Hit, Model, Primitive, RayScene, Topology};
use backlot_timeline::{Rig, Role, RoleKind};
use glam::{Affine3A, Vec3};

use crate::Document;
use crate::tracks::acting::Landmarks;

/// A level is split into pieces of at most this many triangles, and only those that a ray comes near get a tree.
const MOST_TRIANGLES: usize = 16_384;

/// A role's model, and what is known of its body.
pub(crate) struct Figure {
    pub model: Arc<Model>,
    pub shape: Arc<Shape>,
    pub landmarks: Landmarks,
}

pub(crate) struct Shape {
    pub pieces: Vec<Piece>,
    /// From the model's space at rest to each joint's.
    pub unposed: Vec<Affine3A>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Build {
    /// The joint that carries it. A skinned triangle goes with the joint that pulls it most.
    pub joint: Option<usize>,
    /// The joint whose hiding hides it.
    pub holder: Option<usize>,
    /// Glass or foliage, which can be seen through.
    pub is_sheer: bool,
    /// Otherwise it is not drawn from behind.
    pub is_two_sided: bool,
}

/// In the model's space at rest.
pub(crate) struct Piece {
    pub build: Build,
    pub bounds: Bounds,
    /// Each with its node.
    pub triangles: Vec<([Vec3; 3], u32)>,
    rays: OnceLock<RayScene>,
}

/// The shapes of the last cast that was asked for.
#[derive(Default)]
pub(crate) struct Shapes(Vec<(Arc<Model>, Vec<String>, Arc<Shape>)>);

impl Shapes {
    pub fn figures(&mut self, document: &Document, roles: &[Role], models: &[Arc<Model>]) -> Vec<Figure> {
        let before = std::mem::take(&mut self.0);
        let figure = |(role, model): (&Role, &Arc<Model>)| {
            let rig = role.rig();
            let find = |shapes: &[(Arc<Model>, Vec<String>, Arc<Shape>)]| {
                let found = shapes.iter().find(|(known, joints, _)| Arc::ptr_eq(known, model) && joints == rig.names());
                found.map(|(.., shape)| shape.clone())
            };
            let shape = find(&self.0).unwrap_or_else(|| {
                let shape = find(&before).unwrap_or_else(|| Arc::new(Shape::new(model, rig)));
                self.0.push((model.clone(), rig.names().into(), shape.clone()));
                shape
            });
            let bones = document.root().get("actors").and_then(|actors| actors.get(role.name())?.get("bones"));
            let landmarks = (role.kind() == RoleKind::Actor).then(|| Landmarks::find(model, rig, bones));
            Figure { model: model.clone(), shape, landmarks: landmarks.unwrap_or_default() }
        };
        roles.iter().zip(models).map(figure).collect()
    }
}

impl Shape {
    fn new(model: &Model, rig: &Rig) -> Self {
        let (world, joints): (_, HashMap<_, _>) = (model.rest_world(), rig.names().iter().zip(0..).collect());
        // A set's rig leaves out the nodes that never move by themselves.
        let mut carriers: Vec<Option<usize>> = Vec::new();
        for node in &model.nodes {
            carriers.push(joints.get(&node.name).copied().or_else(|| carriers[node.parent?]));
        }
        let mut groups = BTreeMap::<Build, Vec<_>>::new();
        for (index, node) in model.nodes.iter().enumerate() {
            let primitives = node.mesh.iter().flat_map(|&mesh| &model.meshes[mesh].primitives);
            for primitive in primitives.filter(|primitive| primitive.topology == Topology::Triangles) {
                let material = primitive.material.map(|material| &model.materials[material]);
                let build = Build {
                    joint: carriers[index],
                    holder: carriers[index],
                    is_sheer: material.is_some_and(|material| material.alpha != Alpha::Opaque),
                    is_two_sided: material.is_some_and(|material| material.double_sided),
                };
                let corners = primitive.indices.chunks_exact(3).map(|corners| [0, 1, 2].map(|at| corners[at] as usize));
                let Some(skin) = node.skin.map(|skin| &model.skins[skin]) else {
                    let place = |corner: usize| world[index].transform_point3(primitive.positions[corner]);
                    let is_mirrored = world[index].matrix3.determinant() < 0.0;
                    let wound = corners.map(|[a, b, c]| if is_mirrored { [a, c, b] } else { [a, b, c] });
                    groups.entry(build).or_default().extend(wound.map(|corners| (corners.map(place), index as u32)));
                    continue;
                };
                let palette: Vec<_> =
                    skin.joints.iter().zip(&skin.inverse_binds).map(|(&joint, &bind)| world[joint] * bind).collect();
                let place = |corner: usize| {
                    let pull = |(joint, weight): (usize, f32)| {
                        palette[joint].transform_point3(primitive.positions[corner]) * weight
                    };
                    pulls(primitive, corner).map(pull).sum::<Vec3>()
                };
                for corners in corners {
                    let all = || corners.into_iter().flat_map(|corner| pulls(primitive, corner));
                    let total = |joint| all().filter(|pull| pull.0 == joint).map(|pull| pull.1).sum::<f32>();
                    let strongest = all().map(|(joint, _)| (joint, total(joint))).max_by(|a, b| a.1.total_cmp(&b.1));
                    let joint = strongest.and_then(|(joint, _)| carriers[skin.joints[joint]]);
                    groups.entry(Build { joint, ..build }).or_default().push((corners.map(place), index as u32));
                }
            }
        }
        let mut pieces = Vec::new();
        groups.into_iter().for_each(|(build, mut triangles)| split(build, &mut triangles, &mut pieces));
        Self { pieces, unposed: (0..rig.len()).map(|joint| rig.model_matrix(rig.rest(), joint).inverse()).collect() }
    }
}

fn pulls(primitive: &Primitive, vertex: usize) -> impl Iterator<Item = (usize, f32)> + use<> {
    let pulls = primitive.joints[vertex].map(usize::from).into_iter().zip(primitive.weights[vertex].to_array());
    pulls.filter(|(_, weight)| *weight != 0.0)
}

fn split(build: Build, triangles: &mut [([Vec3; 3], u32)], pieces: &mut Vec<Piece>) {
    if triangles.len() > MOST_TRIANGLES {
        let sample = triangles.iter().step_by(61).map(|(corners, _)| corners[0]);
        let axis = Bounds::around(sample).map_or(0, |bounds| bounds.size().max_position());
        let half = triangles.len() / 2;
        triangles.select_nth_unstable_by(half, |a, b| a.0[0][axis].total_cmp(&b.0[0][axis]));
        let (low, high) = triangles.split_at_mut(half);
        split(build, low, pieces);
        split(build, high, pieces);
    } else if let Some(bounds) = Bounds::around(triangles.iter().flat_map(|(corners, _)| *corners)) {
        pieces.push(Piece { build, bounds, triangles: triangles.into(), rays: OnceLock::new() });
    }
}

impl Piece {
    /// The first hit on the way between two points. With `drawn`, faces that are not drawn from there are passed.
    pub fn hit(&self, from: Vec3, to: Vec3, drawn: bool) -> Option<Hit> {
        const MOST_PASSED: usize = 16;
        let (way, length) = (to - from, from.distance(to));
        let pad = 1e-4 * self.bounds.size().max_element();
        let [low, high] = [self.bounds.min - pad, self.bounds.max + pad].map(|corner| (corner - from) / way);
        if low.min(high).max_element().max(0.0) > low.max(high).min_element().min(1.0) {
            return None;
        }
        let rays = self.rays.get_or_init(|| RayScene::new(self.triangles.iter().map(|(corners, _)| *corners)));
        let mut gone = 0.0;
        for _ in 0..MOST_PASSED {
            let mut hit = rays.closest(from + way * (gone / length), way, length - gone)?;
            hit.distance += gone;
            if hit.front || self.build.is_two_sided || !drawn {
                return Some(hit);
            }
            gone = hit.distance + 1e-4 * length;
        }
        None
    }
}
