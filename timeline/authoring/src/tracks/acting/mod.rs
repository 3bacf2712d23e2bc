//! Compiles sets and actors.

mod actors;
pub(crate) mod binding;
mod extras;
mod humanoid;
mod keys;
mod landmarks;
mod mouths;
mod movement;
mod puppet;
mod relations;
mod retarget;
mod root;
mod schema;
mod sets;
mod source;
mod takes;

use std::collections::HashMap;
use std::sync::Arc;

use backlot_timeline::acting::MOST_JOINTS;
use backlot_timeline::{Cast, Role, Subject};

pub(crate) use self::keys::switch;
pub(crate) use self::landmarks::Landmarks;
pub(crate) use self::movement::steps::action_end;
use self::movement::terrain::Terrain;
pub(crate) use self::puppet::matches;
use self::puppet::{Puppet, Wardrobe};
pub(crate) use self::schema::PROPERTIES;
use crate::read::Reader;

/// A compiled cast, in which other tracks find their targets.
pub(crate) struct Casting {
    cast: Cast,
    roster: Roster,
}

#[derive(Clone)]
struct Member {
    role: Role,
    puppet: Arc<Puppet>,
}

#[derive(Default)]
struct Roster {
    members: Vec<Member>,
    /// `None` for a role that did not compile, whose problems are already reported.
    places: HashMap<String, Option<usize>>,
}

pub(crate) fn compile(top: &Reader) -> Casting {
    // It hangs on the one value that no edit changes.
    let wardrobe = top.get("format").memo((), Arc::<Wardrobe>::default);
    let mut roster = Roster::default();
    sets::compile(top, &wardrobe, &mut roster);
    let terrain = top.get("sets").memo(roster.roles(), || Arc::new(Terrain::new(roster.members.clone())));
    let end = action_end(top);
    actors::compile(top, &wardrobe, &terrain, end, &mut roster);
    extras::compile(top, &wardrobe, &terrain, end, &mut roster);

    let roles = roster.roles();
    let joints: usize = roles.iter().map(|role| role.rig().len()).sum();
    if joints > MOST_JOINTS {
        top.error(format!("the roles have {joints} joints together; the limit is {MOST_JOINTS}"));
    }
    let cast = top.get("actors").memo((roles, roster.places.len()), || relations::compile(&top.get("actors"), &roster));
    Casting { cast, roster }
}

impl Casting {
    pub fn cast(&self) -> &Cast {
        &self.cast
    }

    pub fn model(&self, role: usize) -> &backlot_assets::Model {
        &self.roster.members[role].puppet.model
    }

    /// What `"role"` or `"role/joint"` names. An unknown name is reported.
    pub fn target(&self, name: &Reader) -> Option<Subject> {
        self.roster.target(name)
    }
}

impl Roster {
    fn add(&mut self, name: &str, table: &Reader, member: Option<Member>) {
        if self.places.contains_key(name) {
            return table.error(format!("another set, piece or actor is also called `{name}`"));
        }
        self.places.insert(name.into(), member.is_some().then_some(self.members.len()));
        self.members.extend(member);
    }

    fn roles(&self) -> Vec<Role> {
        self.members.iter().map(|member| member.role.clone()).collect()
    }

    fn position(&self, name: &str) -> Option<usize> {
        *self.places.get(name)?
    }

    fn target(&self, place: &Reader) -> Option<Subject> {
        let text = place.text()?;
        let (name, joint) = text.split_once('/').map_or((text, None), |(name, joint)| (name, Some(joint)));
        if !self.places.contains_key(name) && place.root().get("cutscenes").get(name).is_set() {
            place.error(format!("`{name}` is a nested cutscene, and only a camera can name what is inside one"));
        } else if !self.places.contains_key(name) {
            let mut names: Vec<_> = self.places.keys().collect();
            names.sort();
            place.unknown("actor", name, names);
        }
        let role = self.position(name)?;
        let joint = match joint {
            Some(joint) => Some(self.members[role].puppet.joint(joint, place)?),
            None => None,
        };
        Some(Subject { role, joint })
    }
}
