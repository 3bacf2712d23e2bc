//! What the + on a rail's rows adds. An actor's rail starts as a short walk.

use backlot_authoring::schema::{Kind, Referent};
use backlot_authoring::{Address, Document, Step, Value};
use backlot_timeline::Time;
use glam::{Quat, Vec3};

use super::choices;
use crate::places::{holder_of, items_at, names_in, outward, rounded};
use crate::tracks::edit::{add, unset};
use crate::{Outcome, Session, curves};

/// The metres and the seconds of a new walk.
const STROLL: f32 = 3.0;
const STROLL_SECONDS: f64 = 3.0;

/// `None` where the schema's own way of adding will do.
pub(super) fn add_to(session: &mut Session, address: &Address) -> Option<Outcome> {
    let add: fn(&mut Session, &Address) -> Outcome = match names_in(address).collect::<Vec<_>>()[..] {
        ["actors", _, "rail"] => start_walk,
        ["actors", _, "rail", "points"] if session.document().get(address).is_some() => walk_on,
        _ if session.document().slot(address)?.property().name == "pins" => pin_here,
        _ => return None,
    };
    Some(session.refuse_if_locked(address).and_then(|()| add(session, address)))
}

/// A rail starts where its owner is, and goes on as it was going.
pub(super) fn next_point(session: &Session, point: &Address) -> Vec3 {
    let document = session.document();
    let read = |address: &Address| Some(document.vector_curve(address)?.sample(session.playhead().seconds()));
    let Some((list, &Step::Index(index))) = point.split_last() else { return Vec3::ZERO };
    let before = |back: usize| {
        index.checked_sub(back).and_then(|at| read(&list.index(at)).or_else(|| read(&list.index(at).key("position"))))
    };
    match (before(1), before(2)) {
        (Some(last), Some(other)) => last + (last - other),
        _ => {
            outward(list).find_map(|outer| read(&outer.key("position"))).unwrap_or_default()
                + Vec3::X * 2.0 * index as f32
        }
    }
}

fn pin_here(session: &mut Session, pins: &Address) -> Outcome {
    curves::pin_nearest(session, pins, session.keying().time_of(session.document(), pins))
}

fn pin(document: &mut Document, rail: &Address, point: usize, at: Time) -> Outcome {
    add(document, &rail.key("pins"), at, vec![("point", (point as f64).into())])?;
    Ok(())
}

/// From where the actor stands and the way that it faces, at the playhead or as late as there is time for.
fn start_walk(session: &mut Session, rail: &Address) -> Outcome {
    let (document, actor) = (session.document(), holder_of(rail));
    let (now, length) = (session.keying().time_of(document, rail), Time::from_seconds(STROLL_SECONDS));
    let vector = |name| document.vector_curve(&actor.key(name)).map_or(Vec3::ZERO, |curve| curve.sample(now.seconds()));
    let (from, angles) = (vector("position"), vector("rotation"));
    let to = from + Quat::from_rotation_y(angles.y.to_radians()) * Vec3::Z * STROLL;
    let end = (now + length).min(session.duration());
    let clips = choices::names(session, rail, &Kind::Reference(Referent::Clip));
    let can_walk = clips.iter().any(|clip| clip.to_lowercase().contains("walk"))
        && document.get(&actor.key("gaits")).and_then(Value::as_bool) != Some(false);
    let lost_idles = session.attempt("Add a walk", |document| {
        // On a rail these two are offsets, and the rail now says both where it is and which way it faces.
        unset(document, &actor.key("position"))?;
        match angles.with_y(0.0) {
            tilt if tilt == Vec3::ZERO => unset(document, &actor.key("rotation"))?,
            tilt => document.set(&actor.key("rotation"), rounded(tilt))?,
        }
        document.set(&rail.key("points"), Value::list([from, to].map(rounded)))?;
        pin(document, rail, 0, (end - length).max(Time::ZERO))?;
        pin(document, rail, 1, end)?;
        if can_walk { uncover_gaits(document, actor) } else { Ok(false) }
    })?;
    session.inspector.reveal(rail);
    session.prune_selection();
    let idles = if lost_idles { " in place of its idle clips" } else { "" };
    session.say(format!("Added a walk{idles}. Drag its points in the viewport, and its pins on the timeline"));
    Ok(())
}

/// Clips play over the gaits, which idle by themselves, so idle clips would only hide the walk. Says whether any went.
fn uncover_gaits(document: &mut Document, actor: &Address) -> Outcome<bool> {
    let (clips, gaits) = (actor.key("clips"), actor.key("gaits"));
    let is_idle = |clip: &Value| {
        let name = clip.get("clip").and_then(Value::as_text).filter(|_| clip.get("file").is_none());
        name.is_some_and(|name| name.to_lowercase().contains("idle"))
    };
    let (idles, others): (Vec<_>, Vec<_>) = items_at(document, &clips).iter().cloned().partition(is_idle);
    if others.is_empty() {
        unset(document, &clips)?;
    } else {
        document.set(&clips, Value::list(others))?;
        if document.get(&gaits).is_none() {
            document.set(&gaits, true)?;
        }
    }
    Ok(!idles.is_empty())
}

/// A walk that ends on a pin would never reach another point, so that gets a pin too, at the same pace.
fn walk_on(session: &mut Session, points: &Address) -> Outcome {
    let (document, rail) = (session.document(), holder_of(points));
    let (count, pins) = (items_at(document, points).len(), rail.key("pins"));
    let point = rounded(next_point(session, &points.index(count)));
    let pinned = |point: usize| {
        let is_on_it = |pin: &Value| pin.get("point").and_then(Value::as_number) == Some(point as f64);
        document.time(&pins.index(items_at(document, &pins).iter().rposition(is_on_it)?).key("at"))
    };
    let last_two = count.checked_sub(2).and_then(|before| pinned(before).zip(pinned(count - 1)));
    let arrival = last_two.and_then(|(before, last)| {
        Some((last + (last - before)).min(session.duration())).filter(|arrival| *arrival > last)
    });
    session.inspector.reveal(&points.index(count));
    session.attempt("Add a point", |document| {
        document.insert(&points.index(count), point)?;
        arrival.map_or(Ok(()), |arrival| pin(document, rail, count, arrival))
    })
}
