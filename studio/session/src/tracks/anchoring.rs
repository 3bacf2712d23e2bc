//! Hanging the selected items on a line, a marker or a shot, and letting go of it.

use backlot_authoring::Address;
use backlot_timeline::Time;

use super::sheet::Pick;
use crate::canvas::icon;
use crate::{Item, Outcome, Session};

/// How many of the nearest points a menu offers.
const MOST_OFFERED: usize = 14;

/// For the item at `address`, which is at `at` on the playhead's clock. A choice goes to all that are selected.
pub(super) fn menu(session: &Session, address: &Address, at: Time) -> Item {
    let document = session.document();
    let now = document.anchor(&address.key("at"));
    let name = document.get(&address.key("name")).and_then(|name| name.as_text());
    let mut points = document.anchor_points();
    points.retain(|(point, _)| name != Some(point.strip_suffix(".end").unwrap_or(point)));
    points.sort_by_key(|(point, time)| (now != Some(point), (*time - at).max(at - *time)));
    points.truncate(MOST_OFFERED);
    points.sort_by_key(|(_, time)| *time);
    let choice = |(point, time): (String, Time)| {
        let (label, is_now) = (point.clone(), now == Some(&point));
        Item {
            note: session.format_time(time),
            ..Item::new(label, move |session| hang(session, Some(&point))).checked(is_now)
        }
    };
    let free = [Item::new("Nothing", |session| hang(session, None)).checked(now.is_none()), Item::divider()];
    Item::submenu("Anchor to", free.into_iter().chain(points.into_iter().map(choice)).collect()).icon(icon::LINK)
}

fn hang(session: &mut Session, anchor: Option<&str>) -> Outcome {
    let picks = session.editable_picks();
    session.attempt(if anchor.is_some() { "Anchor" } else { "Let go of the anchor" }, |document| {
        Ok(picks.iter().flat_map(Pick::addresses).try_for_each(|item| document.set_anchor(&item.key("at"), anchor))?)
    })
}
