//! Rays against the sets and actors as they stand in a frame.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;

use backlot_assets::{Bounds, Model, RayScene};
use backlot_timeline::{Cutscene, Role, RoleFrame, RoleKind, Transform};
use glam::{BVec3, Vec3};

use super::Stage;
use crate::Session;
use crate::viewport::looking::eye::Ray;
use crate::viewport::moving::posing::Skeleton;

/// The cutscene's models, by the paths that its roles have, with what has been worked out from each.
#[derive(Default)]
pub(crate) struct Scenery(HashMap<String, Prop>);

struct Prop {
    model: Arc<Model>,
    /// In the pose that it was last asked about.
    solid: RefCell<Option<Solid>>,
    skeleton: OnceCell<Skeleton>,
}

struct Solid {
    pose: Vec<Transform>,
    hidden: Vec<bool>,
    triangles: RayScene,
}

impl Session {
    /// Keeps what is known of each model that has not been read again.
    pub(crate) fn gather_scenery(&mut self, cutscene: &Cutscene) {
        let (mut known, mut props) = (std::mem::take(&mut self.viewport.scenery.0), HashMap::new());
        for path in cutscene.roles().iter().map(Role::model) {
            if !props.contains_key(path)
                && let Ok(model) = self.model(path)
            {
                let kept = known.remove(path).filter(|prop| Arc::ptr_eq(&prop.model, &model));
                props
                    .insert(path.into(), kept.unwrap_or(Prop { model, solid: None.into(), skeleton: OnceCell::new() }));
            }
        }
        self.viewport.scenery.0 = props;
    }
}

impl Stage<'_> {
    /// The first of the chosen roles that a ray meets, and where.
    pub fn cast(&self, ray: Ray, chosen: impl Fn(usize, &Role) -> bool) -> Option<(usize, Vec3)> {
        let roles = self.cutscene.roles().iter().zip(&self.frame.roles).enumerate();
        let met = roles.filter(|(index, (role, _))| chosen(*index, role));
        let met = met.filter_map(|(index, (role, frame))| Some((index, self.scenery.meet(ray, role, frame)?)));
        met.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(role, distance)| (role, ray.at(distance)))
    }

    pub fn cast_on_sets(&self, ray: Ray) -> Option<Vec3> {
        self.cast(ray, |_, role| role.kind() == RoleKind::Set).map(|(_, point)| point)
    }
}

impl Scenery {
    /// Only an actor has one.
    pub fn skeleton(&self, role: &Role) -> Option<&Skeleton> {
        let prop = self.0.get(role.model()).filter(|prop| prop.model.nodes.len() == role.rig().len())?;
        (role.kind() == RoleKind::Actor).then(|| prop.skeleton.get_or_init(|| Skeleton::new(&prop.model, role.rig())))
    }

    /// The metres to where a ray first meets a role.
    fn meet(&self, ray: Ray, role: &Role, frame: &RoleFrame) -> Option<f32> {
        let to_world = frame.transform.to_affine();
        let to_model = to_world.inverse();
        let (origin, direction) = (to_model.transform_point3(ray.origin), to_model.transform_vector3(ray.direction));
        if !frame.visible || !passes_near(role, frame, origin, direction.try_normalize()?) {
            return None;
        }
        let prop = self.0.get(role.model())?;
        let mut solid = prop.solid.borrow_mut();
        solid.take_if(|solid| solid.pose != frame.pose || solid.hidden != frame.hidden);
        let solid = solid.get_or_insert_with(|| Solid::new(&prop.model, role, frame));
        let hit = solid.triangles.closest(origin, direction, f32::MAX)?;
        Some(to_world.transform_point3(hit.point).distance(ray.origin))
    }
}

impl Solid {
    fn new(model: &Model, role: &Role, frame: &RoleFrame) -> Self {
        let (mut pose, mut hidden) = (model.rest_pose(), vec![false; model.nodes.len()]);
        for (index, node) in model.nodes.iter().enumerate() {
            if let Some(joint) = role.rig().joint(&node.name) {
                let Transform { translation, rotation, scale } = frame.pose[joint];
                pose.transforms[index] = backlot_assets::Transform { translation, rotation, scale };
                hidden[index] = frame.hidden[joint];
            }
            hidden[index] |= node.parent.is_some_and(|parent| hidden[parent]);
        }
        let triangles = RayScene::new(model.triangles(&pose, |node| !hidden[node]));
        Self { pose: frame.pose.clone(), hidden: frame.hidden.clone(), triangles }
    }
}

/// Spares skinning a whole crowd for one click. The ray is in the model's space.
fn passes_near(role: &Role, frame: &RoleFrame, origin: Vec3, direction: Vec3) -> bool {
    let [min, max] = role.bounds();
    let joints = (0..role.rig().len()).map(|joint| role.rig().model_matrix(&frame.pose, joint).translation.into());
    let Some(posed) = Bounds::around(joints.chain([min, max])).filter(|_| role.kind() == RoleKind::Actor) else {
        return true;
    };
    (posed.center() - origin).reject_from_normalized(direction).length() < posed.size().length()
}

/// Of a role's box at rest, in the world. Bits 0, 1 and 2 of the index choose the greater X, Y and Z.
pub(crate) fn corners(role: &Role, frame: &RoleFrame) -> [Vec3; 8] {
    let [min, max] = role.bounds();
    let corner = |bits: usize| Vec3::select(BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0), max, min);
    std::array::from_fn(|bits| frame.transform.transform_point(corner(bits)))
}
