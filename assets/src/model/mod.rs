//! A model as plain data, in glTF's conventions: metres, +Y up, right-handed, counter-clockwise front faces.

mod clip;
mod conform;
mod material;
mod pose;
mod report;
mod shape;
mod texture;

use std::collections::BTreeSet;
use std::path::PathBuf;

use glam::{Affine3A, Mat3, Quat, Vec2, Vec3, Vec4};

pub use self::clip::{Channel, Clip, Interpolation, Property};
pub use self::material::{Alpha, Map, Material, Wrap};
pub use self::pose::Pose;
pub use self::report::{ClipSummary, ImageSummary, Report};
pub use self::shape::Bounds;
pub use self::texture::{Image, Pixels, linear_to_srgb, srgb_to_linear};

/// Everything read from one model file. Every index in it is in range and every number is finite.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Model {
    /// Parents come before their children.
    pub nodes: Vec<Node>,
    pub meshes: Vec<Mesh>,
    pub materials: Vec<Material>,
    pub images: Vec<Image>,
    pub skins: Vec<Skin>,
    pub clips: Vec<Clip>,
    /// Every file that was read, the model's own first.
    pub files: Vec<PathBuf>,
    /// Where textures and material libraries were expected and not found. Their arrival calls for a reload.
    pub missing_files: Vec<PathBuf>,
    /// What was ignored or replaced, each as a sentence for the user.
    pub warnings: Vec<String>,
}

impl Model {
    /// The index of the node with this name.
    pub fn node(&self, name: &str) -> Option<usize> {
        self.nodes.iter().position(|node| node.name == name)
    }

    /// The nodes that skins follow. With no skin, the nodes that clips move and those below them.
    pub fn joints(&self) -> BTreeSet<usize> {
        if !self.skins.is_empty() {
            return self.skins.iter().flat_map(|skin| &skin.joints).copied().collect();
        }
        let channels = self.clips.iter().flat_map(|clip| &clip.channels);
        let mut moved: BTreeSet<_> = channels
            .filter(|c| matches!(c.property, Property::Translation | Property::Rotation))
            .map(|c| c.node)
            .collect();
        for (index, node) in self.nodes.iter().enumerate() {
            if node.parent.is_some_and(|parent| moved.contains(&parent)) {
                moved.insert(index);
            }
        }
        moved
    }

    pub(crate) fn warn(&mut self, warning: String) {
        const MOST: usize = 100;
        match self.warnings.len() {
            _ if self.warnings.contains(&warning) => {}
            ..MOST => self.warnings.push(warning),
            MOST => self.warnings.push("further warnings are left out".into()),
            _ => {}
        }
    }
}

/// A place in the hierarchy, and what stands there. Its numbers are indices into the lists of the [`Model`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Node {
    /// Never empty, and unique within the model.
    pub name: String,
    /// False when the file gave no name and `name` was made up.
    pub named: bool,
    pub parent: Option<usize>,
    pub rest: Transform,
    pub mesh: Option<usize>,
    /// A skinned mesh follows its joints alone; this node's own transform does not move it.
    /// With a skin there is a mesh, and each of its primitives has joints and weights.
    pub skin: Option<usize>,
    /// One for each of the mesh's morphs, 1 being the full shape.
    pub morph_weights: Vec<f32>,
    pub camera: Option<Camera>,
    pub light: Option<Light>,
}

/// A node's place relative to its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Default for Transform {
    fn default() -> Self {
        Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE }
    }
}

impl Transform {
    /// Scales, then turns, then moves.
    pub fn to_affine(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }

    /// Shear is lost, and a mirror becomes a negative X scale. Axes may have zero length.
    pub fn from_affine(affine: Affine3A) -> Self {
        let matrix = Mat3::from(affine.matrix3);
        let mut axes = [matrix.x_axis, matrix.y_axis, matrix.z_axis];
        let mut scale = Vec3::from(axes.map(Vec3::length));
        axes = axes.map(Vec3::normalize_or_zero);
        if axes[0].cross(axes[1]).dot(axes[2]) < 0.0 {
            scale.x = -scale.x;
            axes[0] = -axes[0];
        }
        for axis in 0..3 {
            if axes[axis] == Vec3::ZERO {
                let (next, last) = (axes[(axis + 1) % 3], axes[(axis + 2) % 3]);
                let any = (next + last).normalize_or(Vec3::Z).any_orthonormal_vector();
                axes[axis] = next.cross(last).normalize_or(any);
            }
        }
        let rotation = Quat::from_mat3(&Mat3::from_cols(axes[0], axes[1], axes[2])).normalize();
        Self { translation: affine.translation.into(), rotation, scale }
    }
}

/// Geometry, which several nodes may share.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Mesh {
    pub name: String,
    pub primitives: Vec<Primitive>,
    /// Every primitive has one morph for each name.
    pub morph_names: Vec<String>,
}

/// Geometry with one material. A vertex attribute is either empty or as long as `positions`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Primitive {
    pub topology: Topology,
    /// Never empty, and a whole number of points, lines or triangles.
    pub indices: Vec<u32>,
    pub positions: Vec<Vec3>,
    /// Unit length. Triangles always have them: flat ones are made when the file has none.
    pub normals: Vec<Vec3>,
    /// `w` is the bitangent's sign. When empty, the shader derives tangents from the UVs.
    pub tangents: Vec<Vec4>,
    /// The origin is the image's top left corner.
    pub uvs: [Vec<Vec2>; 2],
    /// Linear RGBA.
    pub colors: Vec<Vec4>,
    /// Indices into the joints of the node's skin.
    pub joints: Vec<[u16; 4]>,
    /// Each sums to 1.
    pub weights: Vec<Vec4>,
    pub morphs: Vec<Morph>,
    /// `None` means [`Material::default`].
    pub material: Option<usize>,
}

/// Strips, fans and loops are unrolled into these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topology {
    Points,
    Lines,
    #[default]
    Triangles,
}

impl Topology {
    /// How many indices make one point, line or triangle.
    pub fn corners(self) -> usize {
        match self {
            Self::Points => 1,
            Self::Lines => 2,
            Self::Triangles => 3,
        }
    }
}

/// Offsets from the base shape. Each list is empty or has one entry a vertex.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Morph {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub tangents: Vec<Vec3>,
}

/// The joints that bend a mesh.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Skin {
    /// Node indices.
    pub joints: Vec<usize>,
    /// One a joint, from the mesh's space to the joint's.
    pub inverse_binds: Vec<Affine3A>,
}

/// Looks down its node's -Z.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Camera {
    /// The field of view is in radians; the aspect is width over height.
    Perspective {
        vertical_fov: f32,
        aspect: Option<f32>,
        near: f32,
        far: Option<f32>,
    },
    Orthographic {
        half_size: Vec2,
        near: f32,
        far: f32,
    },
}

/// Shines down its node's -Z.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    pub kind: LightKind,
    /// Linear RGB.
    pub color: Vec3,
    /// Lux for a sun, candela otherwise.
    pub intensity: f32,
    /// Metres, beyond which it gives no light.
    pub range: Option<f32>,
}

impl Light {
    /// With no limit to its range.
    pub fn new(kind: LightKind, color: Vec3, intensity: f32) -> Self {
        Self { kind, color, intensity, range: None }
    }
}

/// How a light spreads.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum LightKind {
    Sun,
    Point,
    /// Angles from the axis, in radians, at which the light starts to fade and is gone.
    Spot {
        inner: f32,
        outer: f32,
    },
}
