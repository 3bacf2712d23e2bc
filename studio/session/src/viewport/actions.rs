//! The viewport's rows of the action table.

use super::filming::{laying, pilot};
use super::looking::framing;
use super::moving::gizmo::Tool;
use super::moving::placing;
use super::stage::path::{HANDLES, RailSpot};
use super::{Choices, Layout, Mode, icons};
use crate::canvas::icon;
use crate::{Action, Menu, Outcome, Panel, Session};

pub(crate) const ACTIONS: &[Action] = &[
    Action::new("view.move", "Move", |session| choose(session, |it| it.tool = Tool::Move))
        .menu(Menu::View)
        .keys(&["W"])
        .icon(icons::MOVE)
        .checked(|session| session.viewport.choices.tool == Tool::Move),
    Action::new("view.rotate", "Rotate", |session| choose(session, |it| it.tool = Tool::Rotate))
        .menu(Menu::View)
        .keys(&["E"])
        .icon(icons::ROTATE)
        .checked(|session| session.viewport.choices.tool == Tool::Rotate),
    Action::new("view.scale", "Scale", |session| choose(session, |it| it.tool = Tool::Scale))
        .menu(Menu::View)
        .keys(&["R"])
        .icon(icons::SCALE)
        .checked(|session| session.viewport.choices.tool == Tool::Scale),
    Action::new("view.own_axes", "Use the selection's own axes", |session| choose(session, |it| it.own_axes ^= true))
        .menu(Menu::View)
        .keys(&["X"])
        .icon(icons::OWN_AXES)
        .checked(|session| session.viewport.choices.own_axes),
    Action::new("view.snap", "Snap to the grid", |session| choose(session, |it| it.snaps ^= true))
        .menu(Menu::View)
        .keys(&["Shift+X"])
        .icon(icons::SNAP)
        .checked(|session| session.viewport.choices.snaps),
    Action::new("view.drop", "Drop to the floor", placing::drop_to_floor)
        .menu(Menu::View)
        .keys(&["D"])
        .icon(icons::FLOOR)
        .enabled(|session| !session.selection().is_empty()),
    Action::new("view.joints", "Pose the selected actor's joints", |session| {
        choose(session, |it| it.shows_joints ^= true)
    })
    .menu(Menu::View)
    .keys(&["B"])
    .icon(icons::JOINT)
    .checked(|session| session.viewport.choices.shows_joints),
    Action::new("view.frame", "Frame the selection", framing::frame_selection)
        .menu(Menu::View)
        .starts_group()
        .keys(&["F"])
        .icon(icons::FRAME),
    Action::new("view.free", "Free view", |session| lay_out(session, Layout::Free))
        .menu(Menu::View)
        .keys(&["1"])
        .icon(icons::FREE)
        .checked(|session| session.viewport.choices.layout == Layout::Free),
    Action::new("view.shot", "Shot view", |session| lay_out(session, Layout::Shot))
        .menu(Menu::View)
        .keys(&["2"])
        .icon(icon::SHOT)
        .checked(|session| session.viewport.choices.layout == Layout::Shot),
    Action::new("view.both", "Both, side by side", |session| lay_out(session, Layout::Both))
        .menu(Menu::View)
        .keys(&["3"])
        .icon(icons::BOTH)
        .checked(|session| session.viewport.choices.layout == Layout::Both),
    Action::new("view.draft", "Draft quality", |session| choose(session, |it| it.is_draft ^= true))
        .menu(Menu::View)
        .starts_group()
        .keys(&["4"])
        .checked(Session::is_draft),
    Action::new("view.mode", "Next view mode", |session| choose(session, |it| it.mode = it.mode.next()))
        .menu(Menu::View)
        .keys(&["5"]),
    mode::<{ Mode::Lit as usize }>("view.mode_lit", "View mode: lit"),
    mode::<{ Mode::Direct as usize }>("view.mode_direct", "View mode: direct light"),
    mode::<{ Mode::Bounce as usize }>("view.mode_bounce", "View mode: bounce light"),
    mode::<{ Mode::Albedo as usize }>("view.mode_albedo", "View mode: albedo"),
    mode::<{ Mode::Normals as usize }>("view.mode_normals", "View mode: normals"),
    mode::<{ Mode::FalseColor as usize }>("view.mode_false_color", "View mode: false-colour exposure"),
    Action::new("view.markers", "Cameras, lights and gizmos", |session| choose(session, |it| it.shows_markers ^= true))
        .menu(Menu::View)
        .keys(&["G"])
        .icon(icon::EYE)
        .checked(|session| session.viewport.choices.shows_markers),
    Action::new("view.thirds", "Thirds", |session| choose(session, |it| it.thirds ^= true))
        .menu(Menu::View)
        .keys(&["Shift+G"])
        .icon(icons::THIRDS)
        .checked(|session| session.viewport.choices.thirds),
    Action::new("view.safe_areas", "Safe areas", |session| choose(session, |it| it.safe_areas ^= true))
        .menu(Menu::View)
        .checked(|session| session.viewport.choices.safe_areas),
    Action::new("camera.from_view", "New camera from this view", laying::camera_from_view)
        .menu(Menu::Camera)
        .keys(&["C"])
        .icon(icon::CAMERA),
    Action::new("camera.add_point", "Add this view as a rail point", laying::add_point)
        .menu(Menu::Camera)
        .keys(&["P"])
        .icon(icons::ADD_POINT)
        .enabled(|session| !session.is_recording()),
    Action::new("camera.look_through", "Look through the selected camera", look_through)
        .menu(Menu::Camera)
        .starts_group()
        .keys(&["0"])
        .checked(|session| session.viewport.through.is_some())
        .enabled(|session| session.viewport.through.is_some() || session.chosen_camera().is_some()),
    Action::new("camera.pilot", "Pilot the camera", pilot::toggle)
        .menu(Menu::Camera)
        .keys(&["Shift+P"])
        .icon(icons::PILOT)
        .checked(Session::is_piloting),
    Action::new("camera.keep", "Keep this view", pilot::keep)
        .menu(Menu::Camera)
        .keys(&["Enter"])
        .icon(icon::CHECK)
        .within(Panel::Viewport)
        .enabled(|session| session.is_piloting() && !session.is_recording()),
    Action::new("camera.record", "Record a take", pilot::record)
        .menu(Menu::Camera)
        .keys(&["Shift+R"])
        .icon(icon::RECORD)
        .checked(Session::is_recording),
    Action::new("camera.abandon", "Stop piloting", pilot::abandon)
        .keys(&["Escape"])
        .icon(icon::CLOSE)
        .within(Panel::Viewport)
        .enabled(Session::is_piloting),
    Action::new("rail.corner", "Corner", toggle_corner)
        .menu(Menu::Camera)
        .starts_group()
        .checked(is_corner)
        .enabled(is_on_rail),
    Action::new("rail.automatic", "Automatic handles", |session| {
        session.rewrite_rail_points("Reset handles", &HANDLES.map(|name| (name, None)))
    })
    .menu(Menu::Camera)
    .enabled(is_on_rail),
    Action::new("rail.delete", "Delete from the rail", Session::delete_rail_points)
        .menu(Menu::Camera)
        .keys(&["Delete", "Backspace"])
        .icon(icon::TRASH)
        .within(Panel::Viewport)
        .enabled(is_on_rail),
];

/// An action cannot capture anything, so the mode is a parameter of the function.
const fn mode<const INDEX: usize>(id: &'static str, label: &'static str) -> Action {
    Action::new(id, label, |session| choose(session, |it| it.mode = Mode::ALL[INDEX].1))
        .checked(|session| session.view_mode() as usize == INDEX)
}

pub(super) fn choose(session: &mut Session, change: impl FnOnce(&mut Choices)) -> Outcome {
    change(&mut session.viewport.choices);
    Ok(())
}

fn lay_out(session: &mut Session, layout: Layout) -> Outcome {
    if !session.is_recording() {
        session.viewport.pilot = None;
    }
    choose(session, |choices| choices.layout = layout)
}

fn look_through(session: &mut Session) -> Outcome {
    let name = |(camera, _)| session.cutscene().map(|cutscene| cutscene.camera_name(camera).to_owned());
    let chosen = session.chosen_camera().and_then(name).filter(|name| session.viewport.through.as_ref() != Some(name));
    if chosen.is_some() && session.viewport.choices.layout == Layout::Free {
        session.viewport.choices.layout = Layout::Both;
    }
    session.viewport.through = chosen;
    Ok(())
}

fn is_on_rail(session: &Session) -> bool {
    !session.selected_rail_spots().is_empty()
}

fn is_corner(session: &Session) -> bool {
    let corner = |spot: &RailSpot| session.document().get(&spot.point_address().key("corner"))?.as_bool();
    session.selected_rail_spots().last().and_then(corner) == Some(true)
}

fn toggle_corner(session: &mut Session) -> Outcome {
    let corner = (!is_corner(session)).then(|| true.into());
    session.rewrite_rail_points("Corner", &[("corner", corner)])
}
