//! Cutting to a camera.

use backlot_timeline::Time;

use super::here;
use crate::canvas::icon;
use crate::places::entry_names;
use crate::tracks::edit;
use crate::{Item, Outcome, Session};

pub(crate) fn ask_camera(session: &mut Session) -> Outcome {
    session.offer_menu(camera_items(session, here(session)), None)
}

/// Every camera and nested cutscene, each as a cut at `at`.
pub(crate) fn camera_items(session: &Session, at: Time) -> Vec<Item> {
    let mut items = Vec::new();
    for (table, field) in [("cameras", "camera"), ("cutscenes", "cutscene")] {
        for name in entry_names(session.document(), table) {
            items.push(
                Item::new(name.clone(), move |session| cut_to(session, field, &name, at)).icon(icon::of_table(table)),
            );
        }
    }
    if items.is_empty() { vec![Item::submenu("There is no camera yet", Vec::new())] } else { items }
}

/// A shot that starts there already is given the other camera.
fn cut_to(session: &mut Session, field: &str, name: &str, at: Time) -> Outcome {
    let shots = session.sheet().shots.clone().ok_or("`shots` is not a list")?;
    session.refuse_if_locked(&shots.id)?;
    let first_camera = entry_names(session.document(), "cameras").into_iter().next();
    let shot = session.attempt(&format!("Cut to {name}"), |document| {
        if let Some(shot) = shots.items.iter().rfind(|shot| shot.at == at).map(|shot| shots.address_of(shot)) {
            edit::unset(document, &shot.key(if field == "camera" { "cutscene" } else { "camera" }))?;
            document.set(&shot.key(field), name)?;
            return Ok(shot);
        }
        // Until now the first camera was on without being named.
        if let Some(camera) = first_camera.filter(|_| shots.items.is_empty() && at > Time::ZERO) {
            edit::add(document, &shots.address, Time::ZERO, vec![("camera", camera.into())])?;
        }
        Ok(edit::add(document, &shots.address, at, vec![(field, name.into())])?)
    })?;
    session.select([shot]);
    Ok(())
}
