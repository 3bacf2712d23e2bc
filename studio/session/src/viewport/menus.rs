//! The menus of the viewport's toolbar, and that of the right button.

use backlot_authoring::Address;

use super::actions::choose;
use super::stage::Owner;
use super::{Choices, Mode};
use crate::canvas::icon;
use crate::{Item, Session};

/// One row for each value that a choice can have.
fn options<T: Copy + PartialEq + 'static>(
    session: &Session,
    choice: fn(&mut Choices) -> &mut T,
    options: &[(&str, T)],
) -> Vec<Item> {
    let chosen = *choice(&mut session.viewport.choices.clone());
    let row = |&(label, value): &(&str, T)| {
        Item::new(label, move |session| choose(session, |choices| *choice(choices) = value)).checked(chosen == value)
    };
    options.iter().map(row).collect()
}

pub(super) fn steps(session: &Session) -> Vec<Item> {
    let metres =
        [("1 cm", 0.01), ("10 cm", 0.1), ("25 cm", 0.25), ("50 cm", 0.5), ("1 m", 1.0), ("2 m", 2.0), ("4 m", 4.0)];
    let degrees = [("1°", 1.0), ("5°", 5.0), ("15°", 15.0), ("45°", 45.0), ("90°", 90.0)];
    let mut items = options(session, |choices| &mut choices.steps.metres, &metres);
    items.push(Item::divider());
    items.extend(options(session, |choices| &mut choices.steps.degrees, &degrees));
    items
}

pub(super) fn quality(session: &Session) -> Vec<Item> {
    let mut items = options(
        session,
        |choices| &mut choices.is_draft,
        &[("Draft: no shadows", true), ("Preview: as in the game", false)],
    );
    items.push(Item::divider());
    items.extend(options(session, |choices| &mut choices.mode, &Mode::ALL));
    items
}

pub(super) fn guides(session: &Session) -> Vec<Item> {
    let masks =
        [("None", None), ("1.85:1", Some(1.85)), ("2.39:1", Some(2.39)), ("4:3", Some(4.0 / 3.0)), ("1:1", Some(1.0))];
    let screens =
        [("4:3", 4.0 / 3.0), ("16:9", 16.0 / 9.0), ("21:9", 64.0 / 27.0), ("32:9", 32.0 / 9.0), ("9:16", 9.0 / 16.0)];
    let screens: Vec<_> =
        [("As composed", None)].into_iter().chain(screens.map(|(name, it)| (name, Some(it)))).collect();
    vec![
        Item::action(session, "view.thirds"),
        Item::action(session, "view.safe_areas"),
        Item::submenu("Letterbox", options(session, |choices| &mut choices.letterbox, &masks)),
        Item::submenu("Try on a screen", options(session, |choices| &mut choices.screen, &screens)),
        Item::divider(),
        Item::action(session, "view.markers"),
    ]
}

pub(super) fn smoothing(session: &Session) -> Vec<Item> {
    options(session, |choices| &mut choices.smoothing, &SMOOTHINGS)
}

pub(super) const SMOOTHINGS: [(&str, f64); 4] =
    [("As flown", 0.0), ("Handheld", 0.12), ("Steady", 0.3), ("Crane", 0.8)];

/// What the shot view can look through.
pub(super) fn cameras(session: &Session) -> Vec<Item> {
    let row = |label: &str, camera: Option<String>| {
        let checked = session.viewport.through == camera;
        let look = move |session: &mut Session| {
            session.viewport.through = camera.clone();
            Ok(())
        };
        Item::new(label, look).checked(checked)
    };
    let mut items = vec![row("The edit", None).icon(icon::SHOT), Item::divider()];
    if let Some(stage) = session.stage() {
        let name =
            |owner| if let Owner::Camera(camera) = owner { Some(stage.cutscene.camera_name(camera)) } else { None };
        items.extend(stage.owners().filter_map(name).map(|name| row(name, Some(name.into())).icon(icon::CAMERA)));
    }
    items
}

/// For the selection. `on_rail` is the rail that was clicked, and the metres along it.
pub(super) fn context(session: &Session, on_rail: Option<(Address, f64)>) -> Vec<Item> {
    let mut groups = Vec::new();
    let actions = |ids: &[&str]| ids.iter().map(|id| Item::action(session, id)).collect::<Vec<_>>();
    if let Some((rail, metres)) = on_rail {
        let insert = move |session: &mut Session| session.insert_rail_point(&rail, metres);
        groups.push(vec![Item::new("Insert a point here", insert).icon(icon::PLUS)]);
    }
    if !session.selected_rail_spots().is_empty() {
        groups.push(actions(&["rail.corner", "rail.automatic", "rail.delete"]));
    }
    if session.chosen_camera().is_some() {
        groups.push(actions(&["camera.look_through", "camera.pilot"]));
    }
    if session.stage().zip(session.selection().last()).is_some_and(|(stage, last)| stage.is_actor(last)) {
        groups.push(actions(&["view.joints"]));
    }
    groups.push(actions(&["view.frame", "view.drop"]));
    groups.push(actions(&["camera.from_view", "camera.add_point"]));
    groups.join(&Item::divider())
}
