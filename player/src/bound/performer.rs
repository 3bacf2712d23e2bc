//! Who plays each role: nodes of the player's, or of the game's.

use backlot_timeline::{Role, RoleFrame};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;

use super::BoundRole;
use super::borrowed::{Borrowed, changes};
use crate::staging::Naming;
use crate::{Error, Reel, Staging};

pub(crate) enum Performer {
    Spawned(BoundRole),
    Borrowed(Box<Borrowed>),
    /// The player has no say over it: a piece that only stands in the game's level, or any role after the end.
    Idle(Handle<Node>),
    Absent,
}

impl Performer {
    /// `Handle::NONE` where there is no node.
    pub fn root(&self) -> Handle<Node> {
        match self {
            Self::Spawned(role) => role.root(),
            Self::Borrowed(role) => role.node,
            Self::Idle(node) => *node,
            Self::Absent => Handle::NONE,
        }
    }

    pub fn into_spawned(self) -> Option<BoundRole> {
        if let Self::Spawned(role) = self { Some(role) } else { None }
    }

    /// Makes a frame what a borrowed node is put back to.
    pub fn keep(&mut self, frame: &RoleFrame) {
        if let Self::Borrowed(role) = self {
            role.keep(frame);
        }
    }

    /// Removes spawned nodes, or leaves them to the game at a last frame.
    pub fn dismiss(&mut self, is_kept: bool, frame: &RoleFrame, graph: &mut Graph) {
        let root = self.root();
        match std::mem::replace(self, Self::Idle(root)) {
            Self::Spawned(role) if is_kept => role.apply(frame, graph),
            Self::Spawned(role) => {
                role.remove(graph);
                *self = Self::Absent;
            }
            _ => {}
        }
    }
}

/// For each role, the game's node that plays it, or `None` to spawn it; and all that is wrong with the staging.
pub(crate) fn cast(reel: &Reel, staging: &Staging, graph: &Graph) -> (Vec<Option<Performer>>, Vec<Error>) {
    let (roles, mut errors) = (reel.cutscene.roles(), Vec::new());
    for given in staging.bound.iter().map(|(name, _)| name).chain(staging.kept.iter().map(|(name, _)| name)) {
        if roles.iter().all(|role| Naming::of(given, role).is_none()) {
            let roles = roles.iter().map(|role| role.name().into()).collect();
            errors.push(Error::UnknownRole { role: given.clone(), roles });
        }
    }
    let mut performers = Vec::new();
    for (role, part) in roles.iter().zip(&reel.parts) {
        let found = match Naming::closest(&staging.bound, role) {
            Some((naming, node)) => borrow(role, naming, node, graph).map(Some),
            None if part.is_none() => Err(Error::Unbound { role: role.name().into() }),
            None => Ok(None),
        };
        performers.push(found.unwrap_or_else(|error| {
            errors.push(error);
            Some(Performer::Absent)
        }));
    }
    (performers, errors)
}

fn borrow(role: &Role, naming: Naming, node: Handle<Node>, graph: &Graph) -> Result<Performer, Error> {
    if !graph.is_valid_handle(node) {
        return Err(Error::NoSuchNode { role: role.name().into() });
    }
    let node = match naming {
        Naming::PieceOf(_) if !changes(role) => return Ok(Performer::Idle(node)),
        Naming::PieceOf(piece) => {
            graph.find_by_name(node, piece).ok_or_else(|| Error::MissingPiece { role: role.name().into() })?.0
        }
        _ => node,
    };
    Ok(Performer::Borrowed(Box::new(Borrowed::new(role, node, graph)?)))
}

/// `weight` is the cutscene's share of a borrowed node's pose.
pub(crate) fn perform(performers: &mut [Performer], frames: &[RoleFrame], weight: f32, graph: &mut Graph) {
    for (index, frame) in frames.iter().enumerate() {
        let leads = leads(performers, frames, index);
        match &mut performers[index] {
            Performer::Spawned(role) => role.apply(frame, graph),
            Performer::Borrowed(role) if leads => role.apply(frame, weight, graph),
            Performer::Borrowed(role) => role.stand_by(),
            _ => {}
        }
    }
}

/// Gives the game its nodes back. Of roles that share a node, one that is kept has the last word.
pub(crate) fn put_back(performers: &mut [Performer], frames: &[RoleFrame], graph: &mut Graph) {
    let borrowed = performers.iter().enumerate().filter_map(|(index, performer)| match performer {
        Performer::Borrowed(role) => Some((role, leads(performers, frames, index))),
        _ => None,
    });
    let mut borrowed: Vec<_> = borrowed.collect();
    borrowed.sort_by_key(|(role, leads)| (role.is_kept, *leads));
    borrowed.into_iter().for_each(|(role, leads)| role.put_back(leads, graph));
}

/// The roles of nested cutscenes may share one of the game's nodes. The last that is on stage has it.
fn leads(performers: &[Performer], frames: &[RoleFrame], index: usize) -> bool {
    let Performer::Borrowed(own) = &performers[index] else { return true };
    let outranks = |(other, performer): (usize, &Performer)| {
        matches!(performer, Performer::Borrowed(role) if role.node == own.node)
            && (frames[other].visible, other) > (frames[index].visible, index)
    };
    !performers.iter().enumerate().any(outranks)
}
