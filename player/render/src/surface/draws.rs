//! The list of surfaces that one frame draws, gathered from the scene once for all its passes.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use bytemuck::{Pod, Zeroable};
use fyrox::graph::SceneGraph;
use fyrox::resource::texture::TextureResource;
use fyrox::scene::graph::Graph;
use fyrox::scene::mesh::Mesh;
use fyrox::scene::mesh::surface::{Surface, SurfaceResource};
use glam::{Mat4, Quat, Vec3, Vec4};

use super::dress::{self, Dresser};
use super::material::Finish;
use super::shape::Shape;
use super::{DUAL_QUATERNION_TAG, Features, MAX_BONES};
use crate::Scenery;
use crate::bounds::{Bounds, Frustum};
use crate::treatment::Running;

/// The strongest this many of a mesh's morphs apply at once.
pub(super) const MAX_MORPHS: usize = 64;
/// Metres.
const LARGEST_PROP: f32 = 2.5;
pub(super) const BONES_SIZE: usize = 3 * MAX_BONES * size_of::<Vec4>();

/// `Uobject` in blocks.glsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ObjectBlock {
    world: Mat4,
    normal_to_world: Mat4,
    facts: Vec4,
    morphs: [Vec4; MAX_MORPHS],
}

pub(crate) struct Draw {
    pub bounds: Bounds,
    pub casts_shadow: bool,
    /// Whether it is part of an actor, or is deformed.
    pub moves: bool,
    /// The same for as long as the surface would cast the same shadow.
    pub pose: u64,
    pub(super) features: Features,
    pub(super) mirrored: bool,
    pub(super) data: SurfaceResource,
    pub(super) shape: Rc<Shape>,
    /// `None` when the surface is deformed, so that the bounds of its runs no longer hold.
    pub(super) world: Option<Mat4>,
    pub(super) finish: Rc<Finish>,
    pub(super) morph_offsets: Option<TextureResource>,
    /// Where its blocks are in [`Draws::uniforms`].
    pub(super) object_at: usize,
    pub(super) material_at: usize,
    pub(super) bones_at: usize,
}

/// The key of a material, and the role that wears it.
type Wearing = (u64, Option<usize>);

impl Draw {
    /// A glossy prop would find itself in a probe, where what lies behind it should be.
    pub(super) fn is_surveyed(&self) -> bool {
        let is_prop = 2.0 * self.bounds.half_size().max_element() <= LARGEST_PROP;
        let is_left_out = self.moves || (is_prop && self.features.has(Features::GLOSSY));
        !is_left_out
    }
}

/// Nearest first.
pub(crate) struct Draws {
    draws: Vec<Draw>,
    pub(super) uniforms: Vec<u8>,
    alignment: usize,
    finishes: HashMap<Wearing, Option<(Rc<Finish>, usize)>>,
}

/// Shapes by the key of their data, which each entry holds on to so that the key cannot pass to other data.
#[derive(Default)]
pub(super) struct Shapes(HashMap<u64, (SurfaceResource, Rc<Shape>)>);

impl Shapes {
    fn get(&mut self, resource: &SurfaceResource) -> Option<(Rc<Shape>, Option<TextureResource>)> {
        let state = resource.state();
        let data = state.data_ref()?;
        let known = self.0.get(&resource.key()).filter(|(_, shape)| shape.revision == Shape::revision_of(data));
        let shape = known.map_or_else(|| Rc::new(Shape::measure(data)), |(_, shape)| shape.clone());
        self.0.insert(resource.key(), (resource.clone(), shape.clone()));
        Some((shape, data.blend_shapes_container.as_ref().and_then(|morphs| morphs.blend_shape_storage.clone())))
    }
}

impl Draws {
    /// `alignment` is what the server asks of a block's offset.
    pub(super) fn gather(
        graph: &Graph,
        (scenery, dresser): (&Scenery, &Dresser),
        eye: Vec3,
        shapes: &mut Shapes,
        alignment: usize,
    ) -> Self {
        shapes.0.retain(|_, (data, _)| data.use_count() > 1);
        let mut list = Self { draws: Vec::new(), uniforms: Vec::new(), alignment, finishes: HashMap::new() };
        for (mesh, moves) in scenery.nodes(graph).filter_map(|shown| Some((shown.node.cast::<Mesh>()?, shown.moves))) {
            let role = dresser.role_of(graph, mesh.handle());
            for surface in mesh.surfaces() {
                let Some(finish) = list.finish_of(surface, dresser, role) else { continue };
                let draw = list.draw_of(graph, mesh, surface, finish, shapes);
                list.draws.extend(draw.map(|draw| Draw { moves: draw.moves || moves, ..draw }));
            }
        }
        // A bone block is bound at its full size, whatever follows the bones in use.
        list.uniforms.resize(list.uniforms.len() + BONES_SIZE, 0);
        list.draws.sort_by(|a, b| {
            a.bounds.centre().distance_squared(eye).total_cmp(&b.bounds.centre().distance_squared(eye))
        });
        list
    }

    /// What reflection probes show.
    pub fn surveyed(&self) -> impl Iterator<Item = &Draw> {
        self.iter().filter(|draw| draw.is_surveyed())
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Draw> {
        self.draws.iter()
    }

    /// Whether a surface that has any of these features may be seen.
    pub fn show(&self, features: Features, frustum: &Frustum) -> bool {
        self.iter().any(|draw| draw.features.has(features) && frustum.meets(&draw.bounds))
    }

    fn push<T: Pod>(&mut self, values: &[T]) -> usize {
        let at = self.uniforms.len().next_multiple_of(self.alignment);
        self.uniforms.resize(at, 0);
        self.uniforms.extend_from_slice(bytemuck::cast_slice(values));
        at
    }

    fn finish_of(&mut self, surface: &Surface, dresser: &Dresser, role: Option<usize>) -> Option<(Rc<Finish>, usize)> {
        let key = (surface.material().key(), role);
        if !self.finishes.contains_key(&key) {
            let finish =
                Finish::of(surface.material()).and_then(|finish| dresser.dressed(finish, role)).map(|mut finish| {
                    finish.dress.at = dress::has_block(finish.features).then(|| self.push(&[finish.dress.block]));
                    (self.push(&[finish.block]), finish)
                });
            self.finishes.insert(key, finish.map(|(at, finish)| (Rc::new(finish), at)));
        }
        self.finishes[&key].clone()
    }

    fn draw_of(
        &mut self,
        graph: &Graph,
        mesh: &Mesh,
        surface: &Surface,
        (finish, material_at): (Rc<Finish>, usize),
        shapes: &mut Shapes,
    ) -> Option<Draw> {
        let (shape, morph_offsets) = shapes.get(surface.data_ref())?;
        let world = Mat4::from(mesh.global_transform());
        let bones: Vec<Mat4> = (surface.bones().iter().take(MAX_BONES))
            .map(|&bone| graph.try_get_node(bone).ok())
            .map(|bone| bone.map_or(world, |bone| (bone.global_transform() * bone.inv_bind_pose_transform()).into()))
            .collect();
        let morphs = morphs_in_use(mesh, shape.morph_reaches.len());
        let reach: Vec3 = morphs.iter().map(|&(layer, weight)| shape.morph_reaches[layer] * weight.abs()).sum();

        let mut features = finish.features;
        features.insert(Features::SKINNED, !bones.is_empty());
        features.insert(Features::DUAL_QUATERNION, !bones.is_empty() && mesh.tag() == DUAL_QUATERNION_TAG);
        features.insert(Features::MORPHED, morph_offsets.is_some());
        for (slot, map) in finish.maps.iter().enumerate() {
            features.insert(Features::map(slot), map.as_ref().is_some_and(|map| map.is_ok()));
        }
        features = features | finish.gloss(features);

        let mut bounds = shape.whole.padded(reach).transformed(&world);
        if !bones.is_empty() {
            let moved = shape.bones.iter().zip(&bones).map(|(bounds, bone)| bounds.padded(reach).transformed(bone));
            bounds = moved.fold(Bounds::EMPTY, Bounds::union);
        }
        if features.has(Features::DUAL_QUATERNION) {
            // These swing a vertex around between its bones' places for it, where matrices go straight.
            bounds = bounds.padded(Vec3::splat(bounds.half_size().max_element() / 2.0));
        }
        if !(bounds.min.is_finite() && bounds.max.is_finite()) {
            return None;
        }

        let mirrored = bones.first().unwrap_or(&world).determinant() < 0.0;
        let sign = if mirrored { -1.0 } else { 1.0 };
        let mut object = ObjectBlock {
            world,
            normal_to_world: cofactors(&world) * sign,
            facts: Vec4::new(sign, morphs.len() as f32, 0.0, 0.0),
            morphs: [Vec4::ZERO; MAX_MORPHS],
        };
        for (slot, &(layer, weight)) in object.morphs.iter_mut().zip(&morphs) {
            *slot = Vec4::new(layer as f32, weight, 0.0, 0.0);
        }
        let encode = if features.has(Features::DUAL_QUATERNION) { dual_quaternion } else { matrix_rows };
        let object_at = self.push(&[object]);
        let bones_at = self.push(&bones.iter().map(encode).collect::<Vec<_>>());

        let mut pose = DefaultHasher::new();
        let base_color_map = finish.maps[0].as_ref().map(|map| map.resource_uuid());
        (surface.data_ref().resource_uuid(), shape.revision, features, base_color_map).hash(&mut pose);
        (bytemuck::bytes_of(&finish.block), &self.uniforms[object_at..]).hash(&mut pose);
        if features.has(Features::FLIPBOOK | Features::DRESSED) {
            let image = finish.dress.image.as_ref().map(|image| image.resource_uuid());
            (bytemuck::bytes_of(&finish.dress.block), finish.dress.shader.as_ref().map(Running::number), image)
                .hash(&mut pose);
        }
        Some(Draw {
            bounds,
            casts_shadow: mesh.cast_shadows() && !features.has(Features::LINES | Features::POINTS),
            moves: features.has(Features::SKINNED | Features::MORPHED | Features::FLIPBOOK | Features::DRESSED),
            pose: pose.finish(),
            features,
            mirrored,
            data: surface.data(),
            shape,
            world: (bones.is_empty() && morphs.is_empty()).then_some(world),
            finish,
            morph_offsets,
            object_at,
            material_at,
            bones_at,
        })
    }
}

/// Layers and weights, 1 being the full shape.
fn morphs_in_use(mesh: &Mesh, layers: usize) -> Vec<(usize, f32)> {
    let weights = mesh.blend_shapes().iter().take(layers).map(|morph| morph.weight / 100.0);
    let mut morphs: Vec<_> = weights.enumerate().filter(|(_, weight)| *weight != 0.0).collect();
    morphs.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
    morphs.truncate(MAX_MORPHS);
    morphs
}

/// The inverse transpose up to a factor, which exists even for a matrix that flattens.
fn cofactors(matrix: &Mat4) -> Mat4 {
    let axes = [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(Vec4::truncate);
    let size = axes.iter().map(|axis| axis.length()).fold(f32::MIN_POSITIVE, f32::max);
    let [x, y, z] = axes.map(|axis| axis / size);
    Mat4::from_cols(y.cross(z).extend(0.0), z.cross(x).extend(0.0), x.cross(y).extend(0.0), Vec4::W)
}

fn matrix_rows(bone: &Mat4) -> [Vec4; 3] {
    [bone.row(0), bone.row(1), bone.row(2)]
}

fn dual_quaternion(bone: &Mat4) -> [Vec4; 3] {
    let (scale, rotation, translation) = bone.to_scale_rotation_translation();
    let real = Vec4::from(rotation).normalize_or(Vec4::W);
    let dual = Quat::from_vec4(translation.extend(0.0)) * Quat::from_vec4(real) * 0.5;
    [real, dual.into(), scale.extend(0.0)]
}
