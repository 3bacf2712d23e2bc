//! What actors do to each other: looking, reaching and holding.

use backlot_camera_tracks::{Ease, euler_degrees};
use backlot_timeline::acting::{DEEPEST_GRIP, Gaze, Goal, Grip, Limb, Mark, Part, Reach, Swivel, Wrist, tangled};
use backlot_timeline::{Cast, Role, Subject, Time, Transform};
use glam::{Vec2, Vec3};

use super::Roster;
use super::humanoid::{Side, limb};
use super::puppet::Puppet;
use crate::Problem;
use crate::read::Reader;

pub(super) fn compile(actors: &Reader, roster: &Roster) -> Cast {
    let mut roles = roster.roles();
    let (mut unplaced, mut attachments) = (Vec::new(), Vec::new());
    for (name, table) in actors.entries() {
        let [look_at, ik, attach] = ["look_at", "ik", "attach"].map(|key| table.get(key));
        let Some(index) = roster.position(name).filter(|_| look_at.is_set() || ik.is_set() || attach.is_set()) else {
            continue;
        };
        let (puppet, mut part) = (&*roster.members[index].puppet, roles[index].part().clone());
        part.performance.gaze = look_at.is_set().then(|| gaze(&look_at, puppet, roster)).flatten();
        part.performance.reaches = ik.items().filter_map(|table| reach(&table, puppet, roster)).collect();
        let mut grips: Vec<_> = attach.items().filter_map(|table| grip(&table, roster)).collect();
        grips.sort_by_key(|(grip, _)| grip.at);
        unplaced.extend(grips.iter().enumerate().map(|(place, (grip, keeps))| (grip.at, index, place, *keeps)));
        part.performance.grips = grips.into_iter().map(|(grip, _)| grip).collect();
        roles[index] = part.into();
        attachments.push((index, attach));
    }

    let holders =
        |role: &Role| role.part().performance.grips.iter().filter_map(|grip| Some(grip.holder?.role)).collect();
    if let Some(role) = tangled(&roles.iter().map(holders).collect::<Vec<_>>()) {
        let message = format!("`{}` is attached in a circle, or more than {DEEPEST_GRIP} deep", roles[role].name());
        attachments.iter().filter(|(index, _)| *index == role).for_each(|(_, attach)| attach.error(&message));
        return Cast::new(roster.roles());
    }
    unplaced.sort();
    for (_, role, place, keeps) in unplaced.into_iter().filter(|(.., keeps)| *keeps != [false; 2]) {
        roles[role] = keep_in_place(&roles, role, place, keeps).into();
    }
    Cast::new(roles)
}

/// Gives a grip the position, the rotation or both with which the role does not move as it changes hands.
fn keep_in_place(roles: &[Role], role: usize, place: usize, keeps: [bool; 2]) -> Part {
    let (mut part, mut before, mut frames) = (roles[role].part().clone(), roles[role].part().clone(), Vec::new());
    before.performance.grips.truncate(place);
    let cast = Cast::new([&roles[..role], &[before.into()], &roles[role + 1..]].concat());
    let grip = &mut part.performance.grips[place];
    cast.evaluate_role(role, grip.at.into(), &mut frames);
    let held = frames[role].transform;
    let anchor = grip.holder.map_or(Transform::IDENTITY, |holder| {
        cast.evaluate_role(holder.role, grip.at.into(), &mut frames);
        cast.anchor(holder, &frames)
    });
    if keeps[0] {
        grip.position = anchor.rotation.conjugate() * (held.translation - anchor.translation);
    }
    if keeps[1] {
        grip.rotation = (anchor.rotation.conjugate() * held.rotation).normalize();
    }
    part
}

/// With whether its position and its rotation are to be kept from before.
fn grip(table: &Reader, roster: &Roster) -> Option<(Grip, [bool; 2])> {
    let holder = if table.get("to").is_set() { Some(roster.target(&table.get("to"))?) } else { None };
    let keeps = holder.is_none() || table.get("keep").bool()?;
    let [position, rotation] = ["position", "rotation"].map(|key| table.get(key).vec3());
    let grip = Grip {
        at: table.get("at").time()?,
        blend: table.get("blend").time()?,
        holder,
        position: position.unwrap_or_default(),
        rotation: euler_degrees(rotation.unwrap_or_default()),
    };
    Some((grip, [position, rotation].map(|written| keeps && written.is_none())))
}

/// `adjust` may change which part of a role is meant.
pub(super) fn goal(value: &Reader, offset: Vec3, roster: &Roster, adjust: impl Fn(Subject) -> Subject) -> Option<Goal> {
    if let Some(curve) = value.curve().filter(|_| offset == Vec3::ZERO) {
        return Some(Goal::Point(curve));
    }
    let mark = |at, ease, value: &Reader| match value.vec3() {
        Some(point) => Some(Mark { at, ease, subject: None, offset: point + offset }),
        None => Some(Mark { at, ease, subject: Some(adjust(roster.target(value)?)), offset }),
    };
    let marks: Vec<_> = match value.is_keyed() {
        true => value.keys().iter().filter_map(|key| mark(key.at, key.ease, &key.value)).collect(),
        false => mark(Time::ZERO, Ease::Smooth, value).into_iter().collect(),
    };
    (!marks.is_empty()).then_some(Goal::Marks(marks))
}

fn gaze(table: &Reader, puppet: &Puppet, roster: &Roster) -> Option<Gaze> {
    let head_of = |role: usize| roster.members[role].puppet.humanoid.as_ref().ok().map(|humanoid| humanoid.head);
    let face = |subject: Subject| Subject { joint: subject.joint.or_else(|| head_of(subject.role)), ..subject };
    let goal = goal(&table.get("target"), Vec3::ZERO, roster, face);
    let (head, eyes, humanoid) = (table.get("head"), table.get("eyes"), puppet.humanoid.as_ref().ok());
    let mut joints = match humanoid {
        _ if head.is_set() => puppet.joints(&head),
        Some(humanoid) => humanoid.neck.into_iter().chain([humanoid.head]).collect(),
        None => super::humanoid::head(&puppet.rig).into_iter().collect(),
    };
    joints.sort_unstable();
    let Some(&last) = joints.last() else {
        if !head.is_set() || head.value().and_then(|value| value.as_list()).is_some_and(<[_]>::is_empty) {
            table.report(
                Problem::error("the model has no joint that is named as a head").with_help("name it in `head`"),
            );
        }
        return None;
    };
    if let Some(&stray) = joints.iter().find(|&&joint| !puppet.rig.ancestry(last).any(|above| above == joint)) {
        let names = puppet.rig.names();
        head.error(format!("`{}` does not carry `{}`, so they cannot share a turn", names[stray], names[last]));
    }
    let eyes = match humanoid {
        Some(humanoid) if !eyes.is_set() => humanoid.sides.iter().filter_map(|side| side.eye).collect(),
        _ => puppet.joints(&eyes),
    };
    let radians = |key| table.get(key).vec2().map(|limit| Vec2::from(limit.to_array().map(f32::to_radians)));
    let (limit, eye_limit) = (radians("limit")?, radians("eye_limit")?);
    let eyes = eyes.into_iter().map(|eye| Swivel { joints: vec![eye], limit: eye_limit });
    let swivels = [Swivel { joints, limit }].into_iter().chain(eyes).collect();
    Some(Gaze { goal: goal?, weight: table.get("weight").curve()?, swivels })
}

fn reach(table: &Reader, puppet: &Puppet, roster: &Roster) -> Option<Reach> {
    let target = goal(&table.get("target"), table.get("offset").vec3()?, roster, |subject| subject);
    let pole = goal(&table.get("pole"), Vec3::ZERO, roster, |subject| subject);
    let name = table.get("joint");
    let end = puppet.joint(name.text()?, &name)?;
    let Some((limb, is_leg)) = limb_ending_at(puppet, end) else {
        name.error(format!("`{}` needs two bones above it to bend", puppet.rig.names()[end]));
        return None;
    };
    let wrist = match table.get("rotation").curve() {
        Some(turn) => Wrist::Keyed(turn),
        None if is_leg => Wrist::Level,
        None => Wrist::Carried,
    };
    Some(Reach { limb, goal: target?, pole, weight: table.get("weight").curve()?, wrist })
}

/// The arm or leg that carries `end`, or else its parent and grandparent; and whether it is a leg.
fn limb_ending_at(puppet: &Puppet, end: usize) -> Option<(Limb, bool)> {
    let above: Vec<usize> = puppet.rig.ancestry(end).skip(1).collect();
    let limbs = |side: &Side| [(side.arm, false), (side.leg, true)];
    let mut known = puppet.humanoid.iter().flat_map(|humanoid| &humanoid.sides).flat_map(limbs);
    let ([upper, middle, _], is_leg) = match known.find(|(joints, _)| above.contains(&joints[1])) {
        Some(known) => known,
        None => ([*above.get(1)?, above[0], end], false),
    };
    Some((limb(puppet, [upper, middle, end], is_leg)?, is_leg))
}
