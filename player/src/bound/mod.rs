//! A cutscene's parts as nodes of a graph. The game may delete any of them, and then that part is passed over.

mod borrowed;
mod camera;
mod dimmed;
mod light;
mod mount;
mod performer;
mod rivals;
mod role;
mod skeleton;
mod space;

use backlot_timeline::Transform;
use fyrox::core::algebra::{Quaternion, UnitQuaternion};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;

pub(crate) use camera::{ABOUT_TURN, BoundCamera, screen_aspect, view_of};
pub(crate) use dimmed::Dimmed;
pub(crate) use light::{BoundLight, physical};
pub(crate) use performer::{Performer, cast, perform, put_back};
pub(crate) use role::BoundRole;

/// Any write makes Fyrox update all that is below the node, so one that changes nothing is left out.
fn place(node: &mut Node, transform: &Transform) {
    let position = transform.translation.into();
    let rotation = UnitQuaternion::new_unchecked(Quaternion::from(transform.rotation));
    let scale = transform.scale.into();
    let now = node.local_transform();
    if **now.position() != position || **now.rotation() != rotation || **now.scale() != scale {
        node.local_transform_mut().set_position(position).set_rotation(rotation).set_scale(scale);
    }
}

fn show(node: &mut Node, visible: bool) {
    if node.visibility() != visible {
        node.set_visibility(visible);
    }
}

fn remove(graph: &mut Graph, node: Handle<Node>) {
    if graph.is_valid_handle(node) {
        graph.remove_node(node);
    }
}
