//! The curve editor's context menus, and the key that a double click adds.

use backlot_timeline::Time;
use glam::Vec2;

use super::gesture::pick_key;
use super::plot::{Hit, Plot};
use crate::canvas::Modifiers;
use crate::tracks::menus::item_menu;
use crate::{Item, Outcome, Session};

pub(super) fn open(session: &mut Session, plot: &Plot, position: Vec2) -> Outcome {
    let items = match (plot.hit(position), &plot.subject.ride) {
        (Hit::Key(trace, place) | Hit::Handle(trace, place, _), _) => {
            pick_key(session, plot, trace, place, Modifiers::default());
            item_menu(session, &plot.graph(trace).track, place)
        }
        (Hit::Station(station), Some(ride)) if !session.is_locked(&ride.rail.key("pins")) => {
            session.select([ride.address_of(&station)]);
            let room = ride.room(&station, plot.subject.sheet.frame());
            let pin_at = |label: &str, at: Time| {
                let (subject, station) = (plot.subject.clone(), station.clone());
                let pin = move |session: &mut Session| {
                    let ride = subject.ride.as_ref().ok_or("There is no rail")?;
                    let locked = session.locked_tracks(&subject.sheet);
                    session.attempt("Pin", |document| ride.pin(document, &station, at, &locked).map(drop))
                };
                if room.contains(&at) { Item::new(label, pin) } else { Item::submenu(label, Vec::new()) }
            };
            let first = match station.pin {
                Some(_) => Item { label: "Unpin".into(), ..Item::action(session, "edit.delete") },
                None => pin_at("Pin it here", plot.subject.sheet.nearest_frame(station.at)),
            };
            vec![first, pin_at("Pin it to the playhead", ride.speed.unshown(session.playhead()))]
        }
        (Hit::Blank, ride) => {
            let ids = ["edit.paste", "", "curves.select_all", "curves.fit"]
                .into_iter()
                .chain(ride.iter().map(|_| "curves.fit_speed"));
            let add = Item::new("Add a key here", move |session| add_key(session, position));
            [add].into_iter().chain(ids.map(|id| Item::action(session, id))).collect()
        }
        _ => return Ok(()),
    };
    session.offer_menu(items, None)
}

/// On the nearest curve, which it leaves passing where it did. An even speed gets its first keys.
pub(super) fn add_key(session: &mut Session, position: Vec2) -> Outcome {
    let plot = Plot::of(session);
    let (shown, trace) = (plot.ruler.frame_at(session, position.x), plot.trace_near(position));
    let even = plot.subject.ride.as_ref().filter(|ride| ride.speed.items.is_empty());
    let Some(track) = even.map(|ride| &ride.speed).or(trace.map(|trace| &plot.graph(trace).track)) else {
        return Ok(());
    };
    session.refuse_if_locked(&track.id)?;
    let at = track.unshown(shown);
    let key = session.attempt("Add a key", |document| match (even, trace) {
        (Some(ride), _) => ride.shape(document, at),
        (None, trace) => {
            let value = trace.map(|trace| plot.graph(trace).value_at(at)).ok_or("There is no curve here")?;
            Ok(document.set_key(&track.address, at, value)?)
        }
    })?;
    session.curves.picked = std::array::from_fn(|component| trace.is_some_and(|trace| trace.component == component));
    session.select([key]);
    Ok(())
}
