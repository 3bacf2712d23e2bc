//! Inserting and deleting a rail's points and handles.

use backlot_authoring::{Address, Document, Value};

use crate::places::rounded;
use crate::viewport::stage::path::{HANDLES, RailSpot, entries_of};
use crate::viewport::stage::tidy;
use crate::{Outcome, Session};

impl Session {
    /// Adds a point where the rail already passes, and selects it.
    pub(crate) fn insert_rail_point(&mut self, table: &Address, metres: f64) -> Outcome {
        self.refuse_if_locked(table)?;
        let rail = self.document().dolly(table).ok_or("The rail has errors")?.rail;
        let count = rail.points().len();
        let index = (1..count).find(|&point| rail.distance_to(point) > Some(metres)).unwrap_or(count);
        let (position, roll) = (rounded(rail.position(metres)), rail.roll(metres));
        let point = if roll == 0.0 { position } else { Value::table([("position", position), ("roll", tidy(roll))]) };
        let address = table.key("points").index(index);
        self.edit("Insert a rail point", |document| {
            document.insert(&address, point)?;
            renumber_pins(document, table, count, count + 1, |point| Some(point + usize::from(point >= index)))
        })?;
        self.select([address]);
        Ok(())
    }

    pub(crate) fn selected_rail_spots(&self) -> Vec<RailSpot> {
        let spots = self.selection().iter().filter_map(RailSpot::of);
        spots.filter(|spot| self.document().get(&spot.point_address()).is_some()).collect()
    }

    /// Takes out the selected points with their pins, and makes the selected handles automatic.
    pub(crate) fn delete_rail_points(&mut self) -> Outcome {
        let mut spots = self.selected_rail_spots();
        spots.iter().try_for_each(|spot| self.refuse_if_locked(&spot.rail))?;
        spots.sort_by_key(|spot| (spot.handle.is_none(), std::cmp::Reverse(spot.point)));
        self.edit("Delete from a rail", |document| {
            spots.iter().try_for_each(|spot| match spot.handle {
                Some(side) => rewrite_point(document, spot, &[(HANDLES[side], None)]),
                None => delete_point(document, spot),
            })
        })?;
        self.select(spots.last().map(|spot| match spot.handle {
            Some(_) => spot.point_address(),
            None => crate::owner_of(&spot.rail),
        }));
        Ok(())
    }

    /// Sets or removes entries of each selected point.
    pub(crate) fn rewrite_rail_points(&mut self, label: &str, entries: &[(&str, Option<Value>)]) -> Outcome {
        let spots = self.selected_rail_spots();
        spots.iter().try_for_each(|spot| self.refuse_if_locked(&spot.rail))?;
        self.edit(label, |document| spots.iter().try_for_each(|spot| rewrite_point(document, spot, entries)))
    }
}

/// A point with nothing but its position is written as three numbers.
fn rewrite_point(document: &mut Document, spot: &RailSpot, changes: &[(&str, Option<Value>)]) -> Outcome {
    let point = document.get(&spot.point_address()).cloned().ok_or("The point is gone")?;
    let mut entries = entries_of(&point);
    entries.retain(|(name, _)| changes.iter().all(|(changed, _)| changed != name));
    entries.extend(changes.iter().filter_map(|(name, value)| Some((*name, value.clone()?))));
    let point = if let [("position", position)] = &entries[..] { position.clone() } else { Value::table(entries) };
    Ok(document.set(&spot.point_address(), point)?)
}

fn delete_point(document: &mut Document, spot: &RailSpot) -> Outcome {
    let count = length(document, &spot.rail.key("points"));
    if count == 1 {
        return Err("A rail needs at least one point".into());
    }
    // The views that were laid with the point go with it. A camera that waits there has two.
    if let Some(rotation) = views_of(document, &spot.rail) {
        let pins = spot.rail.key("pins");
        let is_on_it = |pin: &usize| pinned_point(document, &pins.index(*pin)) == Some(spot.point);
        let laid: Vec<_> = (0..length(document, &pins)).rev().filter(is_on_it).collect();
        laid.into_iter().try_for_each(|pin| document.remove_key(&rotation, pin))?;
    }
    document.remove(&spot.point_address())?;
    let renumbered = |point: usize| (point != spot.point).then(|| point - usize::from(point > spot.point));
    renumber_pins(document, &spot.rail, count, count - 1, renumbered)
}

/// The `rotation` beside a rail, if it has one key for each pin, at that pin's time.
pub(crate) fn views_of(document: &Document, rail: &Address) -> Option<Address> {
    let (rotation, pins) = (rail.split_last()?.0.key("rotation"), rail.key("pins"));
    let at = |list: &Address, index| document.time(&list.index(index).key("at"));
    let count = length(document, &pins);
    let agree =
        length(document, &rotation) == count && (0..count).all(|index| at(&pins, index) == at(&rotation, index));
    (document.is_keyed(&rotation) && agree).then_some(rotation)
}

pub(crate) fn pinned_point(document: &Document, pin: &Address) -> Option<usize> {
    document.get(&pin.key("point"))?.as_number().map(|point| point as usize)
}

pub(crate) fn length(document: &Document, list: &Address) -> usize {
    document.get(list).and_then(Value::as_list).map_or(0, <[_]>::len)
}

/// Keeps each pin on its point and its lap, as the rail goes from `before` points to `after`.
pub(crate) fn renumber_pins(
    document: &mut Document,
    rail: &Address,
    before: usize,
    after: usize,
    renumbered: impl Fn(usize) -> Option<usize>,
) -> Outcome {
    let pins = rail.key("pins");
    for pin in (0..length(document, &pins)).rev().map(|index| pins.index(index)) {
        let Some(point) = pinned_point(document, &pin) else { continue };
        match renumbered(point % before) {
            Some(within) => document.set(&pin.key("point"), (point / before) as f64 * after as f64 + within as f64)?,
            None => drop(document.remove(&pin)?),
        }
    }
    if document.get(&pins).is_some() && length(document, &pins) == 0 {
        document.remove(&pins)?;
    }
    Ok(())
}
