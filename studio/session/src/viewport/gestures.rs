//! What the pointer does in a view.

use backlot_authoring::Address;
use glam::{Quat, Vec2};

use super::moving::gizmo::{Gizmo, Handle, Pull, Tool};
use super::moving::movable::Movable;
use super::moving::placing::Haul;
use super::picking::Pick;
use super::stage::Owner;
use super::{FreeCamera, Pane, menus};
use crate::canvas::{Button, Modifiers, Motion, Pointer};
use crate::{Outcome, Request, Session, owner_of};

/// Pixels that the pointer may wander in a click.
const SLACK: f32 = 3.0;

pub(super) enum Gesture {
    /// The left button is down, and it is not yet known whether this is a click or a drag.
    Pressed(Press),
    Haul(Box<Haul>),
    Roam(Roam),
}

pub(super) struct Press {
    pane: Pane,
    at: Vec2,
    target: Target,
}

enum Target {
    Handle(Pull),
    Marker(Address),
    /// A set, an actor or the owner of a rail; or nothing.
    Body(Option<Address>),
}

/// The view is being moved.
pub(crate) struct Roam {
    pub way: Way,
    pub pane: Pane,
    pub from: Vec2,
    pub last: Vec2,
    /// Once the mouse has reported raw motion, the pointer's own is left out.
    pub is_raw: bool,
    /// `None` until the view has moved.
    pub before: Option<FreeCamera>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Way {
    Orbit,
    Pan,
    Fly,
}

pub(super) fn pointer(session: &mut Session, pointer: &Pointer) -> Outcome {
    session.refresh_viewport();
    let Pointer { motion, position, modifiers } = *pointer;
    match (motion, session.viewport.gesture.take()) {
        (Motion::Press { button, clicks }, _) => press(session, position, button, clicks, modifiers),
        (Motion::Move, Some(gesture)) => drag(session, gesture, position, modifiers),
        (Motion::Release(_), Some(gesture)) => release(session, gesture, modifiers),
        (Motion::Cancel, Some(Gesture::Roam(roam))) => {
            session.end_roam(roam.before);
            Ok(())
        }
        (Motion::Cancel, _) => Ok(()),
        (motion, gesture) => {
            session.viewport.gesture = gesture;
            if let Motion::Wheel(notches) = motion {
                session.wheel(position, notches.y, modifiers);
            }
            Ok(())
        }
    }
}

fn roam(way: Way, pane: Pane, at: Vec2) -> Gesture {
    Gesture::Roam(Roam { way, pane, from: at, last: at, is_raw: false, before: None })
}

fn press(session: &mut Session, at: Vec2, button: Button, clicks: u8, modifiers: Modifiers) -> Outcome {
    let Some(pane) = session.pane_at(at) else { return Ok(()) };
    let way = match button {
        Button::Right => Some(Way::Fly),
        Button::Middle => Some(Way::Pan),
        Button::Left if modifiers.alt && modifiers.shift => Some(Way::Pan),
        Button::Left => (modifiers.alt || session.viewport.pilot.is_some()).then_some(Way::Orbit),
    };
    if let Some(way) = way {
        session.viewport.gesture = Some(roam(way, pane, at));
        return Ok(());
    }
    let marks = session.marks(&pane);
    let target = match (marks.pick(&pane, at), marks.gizmo) {
        (Some(Pick::Handle(handle)), Some(gizmo)) => Target::Handle(Pull::new(gizmo, handle, at)),
        (Some(Pick::Marker(address)), _) => Target::Marker(address),
        (Some(Pick::Rail(_, rail, metres)), _) if clicks > 1 => return session.insert_rail_point(&rail, metres),
        (Some(Pick::Rail(own, ..)), _) => Target::Body(Some(own)),
        _ => Target::Body(body_at(session, &pane, at)),
    };
    if let (2.., Target::Body(Some(address))) = (clicks, &target)
        && is_actor(session, address)
    {
        session.viewport.choices.shows_joints ^= true;
    }
    session.viewport.gesture = Some(Gesture::Pressed(Press { pane, at, target }));
    Ok(())
}

fn body_at(session: &Session, pane: &Pane, at: Vec2) -> Option<Address> {
    let stage = session.stage().filter(|_| pane.picture().contains(at))?;
    let (role, _) = stage.cast(pane.eye().ray(at), |_, _| true)?;
    // One of a crowd or of a nested cutscene stands for the whole of it.
    let name = stage.cutscene.roles()[role].name();
    let wholes = [("cutscenes", name.split_once('/')), ("extras", name.rsplit_once('.'))];
    let mut wholes = wholes.into_iter().filter_map(|(table, parts)| Some(Address::default().key(table).key(parts?.0)));
    stage.address(Owner::Role(role)).or_else(|| wholes.find(|whole| stage.has(whole)))
}

fn is_actor(session: &Session, address: &Address) -> bool {
    session.stage().is_some_and(|stage| stage.is_actor(address))
}

fn drag(session: &mut Session, gesture: Gesture, to: Vec2, modifiers: Modifiers) -> Outcome {
    let mut gesture = match gesture {
        Gesture::Pressed(press) if press.at.distance(to) > SLACK => begin_drag(session, press),
        gesture => gesture,
    };
    let outcome = match &mut gesture {
        Gesture::Pressed(_) => Ok(()),
        Gesture::Haul(haul) => haul.to(session, to, modifiers.control),
        Gesture::Roam(roam) => {
            let motion = to - roam.last;
            if roam.before.is_some() || motion.length() > SLACK {
                if !roam.is_raw {
                    session.roam(roam, motion);
                }
                roam.last = to;
            }
            Ok(())
        }
    };
    session.viewport.gesture = Some(gesture);
    outcome
}

/// A point, a handle or a key of an actor's way.
fn is_on_a_walk(session: &Session, address: &Address) -> bool {
    session
        .stage()
        .is_some_and(|stage| stage.is_actor(address) && stage.joint(address).is_none() && *address != owner_of(address))
}

/// A selected actor and its way are dragged over the floor, and other markers across the picture. A drag on anything
/// else orbits.
fn begin_drag(session: &mut Session, Press { pane, at, target }: Press) -> Gesture {
    let free = |origin, handle| {
        Pull::new(Gizmo { tool: Tool::Move, origin, axes: Quat::IDENTITY, eye: pane.eye() }, handle, at)
    };
    let haul = match target {
        Target::Handle(pull) => {
            let is_hub = (pull.gizmo.tool, pull.handle) == (Tool::Move, Handle::View);
            let slides = is_hub && session.selection().last().is_some_and(|last| is_on_a_walk(session, last));
            Haul::new(session, |origin| if slides { free(origin, Handle::Plane(1)) } else { pull }, slides)
        }
        Target::Marker(address) => {
            if !session.is_selected(&address) {
                session.select([address.clone()]);
            }
            let held = session.stage().and_then(|stage| Movable::of(&stage, &address));
            let slides = is_on_a_walk(session, &address);
            let handle = if slides { Handle::Plane(1) } else { Handle::View };
            held.and_then(|held| Haul::new(session, |_| free(held.origin, handle), slides))
        }
        Target::Body(Some(actor)) if session.is_selected(&actor) && is_actor(session, &actor) => {
            let grasped = session.stage().and_then(|stage| stage.cast(pane.eye().ray(at), |_, _| true));
            grasped.and_then(|(_, point)| {
                Haul::new(session, |origin| free(origin.with_y(point.y), Handle::Plane(1)), true)
            })
        }
        Target::Body(_) => None,
    };
    haul.map_or_else(|| roam(Way::Orbit, pane, at), |haul| Gesture::Haul(Box::new(haul)))
}

fn release(session: &mut Session, gesture: Gesture, modifiers: Modifiers) -> Outcome {
    match gesture {
        Gesture::Haul(haul) => session.commit(haul.label()),
        Gesture::Roam(roam) => {
            session.end_roam(None);
            if roam.way == Way::Fly && roam.before.is_none() && session.viewport.pilot.is_none() {
                open_menu(session, &roam.pane, roam.last);
            }
        }
        // A set's gizmo often stands where the actors do.
        Gesture::Pressed(Press { target: Target::Handle(_), pane, at }) => {
            let is_on_set = session.selected_owner().is_some_and(|own| own.is_within(&Address::default().key("sets")));
            if let Some(actor) = body_at(session, &pane, at).filter(|body| is_on_set && is_actor(session, body)) {
                session.select([actor]);
            }
        }
        Gesture::Pressed(Press { target: Target::Marker(address) | Target::Body(Some(address)), .. }) => {
            if modifiers.shift || modifiers.control {
                session.toggle_selected(address)
            } else {
                session.select([address])
            }
        }
        Gesture::Pressed(_) if modifiers.shift || modifiers.control => {}
        Gesture::Pressed(_) => session.select([]),
    }
    Ok(())
}

fn open_menu(session: &mut Session, pane: &Pane, at: Vec2) {
    let (target, on_rail) = match session.marks(pane).pick(pane, at) {
        Some(Pick::Handle(_)) => (None, None),
        Some(Pick::Marker(address)) => (Some(address), None),
        Some(Pick::Rail(own, rail, metres)) => (Some(own), Some((rail, metres))),
        None => (body_at(session, pane, at), None),
    };
    if let Some(target) = target.filter(|target| !session.is_selected(target)) {
        session.select([target]);
    }
    session.request(Request::Menu { items: menus::context(session, on_rail), under: None });
}
