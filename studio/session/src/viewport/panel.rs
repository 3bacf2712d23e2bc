//! The viewport panel: its toolbar, its pictures, and the names and advice around them.

use backlot_timeline::Sky;
use glam::{Vec2, vec2};

use super::gestures::{Gesture, Way};
use super::looking::pane::SLATE_HEIGHT;
use super::overlay::{self, guides};
use super::stage::Stage;
use super::{Mode, Pane, PaneKind, menus};
use crate::canvas::{BAR_HEIGHT, Cursor, Drawing, Rect, Tool, icon, palette, text_width};
use crate::{Panel, Session};

pub(super) fn draw(session: &mut Session, size: Vec2) -> Drawing {
    session.viewport.size = size;
    session.refresh_viewport();
    let (mut drawing, mut rest) = (Drawing::default(), Rect::of_size(size));
    drawing.toolbar(session, rest.cut_top(BAR_HEIGHT), &tools(session));
    let (panes, Some(stage)) = (session.panes(), session.stage()) else {
        drawing.rect(rest, palette::WELL);
        drawing.empty_state(
            rest,
            icon::ERROR,
            "The file has errors",
            "The Problems panel lists them, and leads to each.",
        );
        return drawing;
    };
    // The pictures are opaque, so only what is around them is filled.
    match panes.last() {
        Some(pane) if pane.kind == PaneKind::Shot => {
            guides::surround(&mut drawing, pane.rect.inset(-1.0, -1.0).intersection(rest), pane.screen, palette::SEAM);
        }
        Some(_) => {}
        None => drawing.rect(rest, palette::SEAM),
    }
    for pane in &panes {
        if pane.kind == PaneKind::Shot && !stage.has_camera() {
            let advice = format!(
                "Find a view, then press {} for a camera\nor {} for each point of a rail.",
                session.keys_of("camera.from_view"),
                session.keys_of("camera.add_point")
            );
            drawing.rect(pane.screen, palette::WELL);
            drawing.empty_state(pane.screen, icon::CAMERA, "No camera yet", &advice);
            continue;
        }
        drawing.picture(pane.screen, pane.kind as u64);
        drawing.clip(Some(pane.screen));
        overlay::draw(&mut drawing, session, &stage, pane);
        drawing.clip(Some(pane.rect));
        match pane.kind {
            PaneKind::Free => label_free_view(&mut drawing, session, &stage, pane),
            PaneKind::Shot => slate(&mut drawing, session, &stage, pane),
        }
        drawing.clip(None);
    }
    if session.problems().iter().any(|problem| problem.is_error()) {
        let at = vec2(rest.center().x, rest.max.y - 18.0);
        overlay::chip(&mut drawing, at, "The file has errors: this is the last picture that worked", palette::ERROR);
    }
    if let Some(Gesture::Roam(roam)) = &session.viewport.gesture {
        drawing.cursor = if roam.way == Way::Pan { Cursor::Grabbing } else { Cursor::Cross };
    }
    drawing
}

fn tools(session: &Session) -> Vec<Tool> {
    let choices = &session.viewport.choices;
    let menu = |label: &str, hint, items| Tool::Menu { label: label.into(), hint, items };
    let mut tools = Vec::new();
    if session.is_piloting() {
        let smoothing = menus::SMOOTHINGS.iter().find(|(_, seconds)| *seconds == choices.smoothing);
        tools.extend([
            Tool::Labelled("camera.record"),
            menu(smoothing.map_or("", |it| it.0), "How much a take is smoothed", menus::smoothing),
        ]);
        tools.extend([Tool::Divider, Tool::Labelled("camera.keep"), Tool::Action("camera.add_point"), Tool::Divider]);
        tools.extend([Tool::Labelled("camera.abandon"), Tool::Spring]);
    } else {
        tools.extend(["view.free", "view.shot", "view.both"].map(Tool::Action));
        tools.push(Tool::Divider);
        tools.extend(["view.move", "view.rotate", "view.scale"].map(Tool::Action));
        tools.push(Tool::Divider);
        tools.extend(["view.own_axes", "view.snap"].map(Tool::Action));
        if choices.snaps {
            let steps = format!("{} m, {}°", choices.steps.metres, choices.steps.degrees);
            tools.push(menu(&steps, "The steps that moves and turns snap to", menus::steps));
        }
        tools.extend(["view.drop", "view.joints", "view.frame"].map(Tool::Action));
        tools.push(Tool::Divider);
        tools.extend(["camera.from_view", "camera.add_point", "camera.pilot", "camera.record"].map(Tool::Action));
        tools.push(Tool::Spring);
    }
    tools.push(menu("Guides", "Lines and masks over the shot", menus::guides));
    let quality = if choices.is_draft { "Draft" } else { "Preview" };
    let shown = if choices.mode == Mode::Lit { quality } else { choices.mode.name() };
    tools.push(menu(shown, "The picture's quality, and what it shows", menus::quality));
    tools
}

fn label_free_view(drawing: &mut Drawing, session: &Session, stage: &Stage, pane: &Pane) {
    let top = vec2(pane.rect.center().x, pane.rect.min.y + 20.0);
    if session.is_flying() {
        let (speed, point) = (session.viewport.helm.speed, session.keys_of("camera.add_point"));
        let (speed, frame) = (format!("{speed:.1} m/s"), pane.composed());
        guides::surround(
            drawing,
            pane.screen,
            Rect { min: frame.min.round(), max: frame.max.round() },
            palette::SEAM.faded(0.3),
        );
        overlay::advice(
            drawing,
            top,
            pane.rect.width(),
            &[("WASD QE", "fly"), (&point, "rail point"), ("Wheel", &speed)],
        );
    } else if stage.cutscene.roles().is_empty() {
        overlay::chip(drawing, top, "An empty stage. Drag a model here from the Browser, or use Add", palette::TEXT);
    } else if session.selection().is_empty()
        && session.pointer_in(Panel::Viewport).is_some_and(|at| pane.rect.contains(at))
        && !session.is_dragging()
    {
        let entries = [("Drag", "orbit"), ("Right", "fly"), ("Middle", "pan"), ("Wheel", "dolly")];
        overlay::advice(drawing, top, pane.rect.width(), &entries);
    }
    guides::compass(drawing, vec2(pane.rect.min.x + 32.0, pane.rect.max.y - 32.0), pane.rotation);
}

/// The strip over the shot: what it is seen through, with which lens, and when.
fn slate(drawing: &mut Drawing, session: &Session, stage: &Stage, pane: &Pane) {
    let width = pane.screen.width().max(pane.rect.width().min(360.0));
    let mut strip =
        Rect::around(vec2(pane.rect.center().x, pane.screen.min.y - SLATE_HEIGHT / 2.0), vec2(width, SLATE_HEIGHT))
            .inset(4.0, 0.0);
    let name = pane.camera.map_or("", |camera| stage.cutscene.camera_name(camera));
    let stop = pane.lens.f_stop.map(|stop| format!("   f/{stop:.1}")).unwrap_or_default();
    let facts = format!(
        "{:.0} mm{stop}     {}",
        pane.lens.focal_length,
        stage.cutscene.frame_rate().timecode(session.playhead())
    );
    let facts_place = strip.cut_right(text_width(&facts, 12.0) + 8.0).inset(4.0, 0.0);
    drawing.text(facts_place, facts, palette::DIM.text().sized(12.0).right());
    if stage.cutscene.lights().is_empty() && stage.frame.sky == Sky::None {
        let at = vec2(pane.screen.center().x, pane.screen.min.y + 20.0);
        overlay::chip(drawing, at, "The scene has no light or sky yet: use Add", palette::TEXT);
    }
    if !session.is_piloting() {
        let label = match session.viewport.through {
            Some(_) => format!("Through {name}"),
            None => format!("Shot {}: {name}", stage.frame.camera.shot + 1),
        };
        return drawing.tools(
            session,
            strip,
            &[Tool::Menu { label, hint: "What the shot view looks through", items: menus::cameras }],
        );
    }
    let (doing, color) =
        if session.is_recording() { ("Recording", palette::PLAYHEAD) } else { ("Piloting", palette::ACCENT) };
    drawing.disc(strip.cut_left(20.0).center(), 4.0, color);
    drawing.text(strip, format!("{doing} {name}"), color.text().bold());
    drawing.outline(pane.screen, color);
    let (record, speed) = (session.keys_of("camera.record"), format!("fly at {:.1} m/s", session.viewport.helm.speed));
    let entries = match session.is_recording() {
        true => [(&*record, "end the take"), ("Escape", "throw it away"), ("WASD QE", &speed)],
        false => [("Right + WASD QE", &*speed), (&record, "record"), ("Ctrl+wheel", "zoom")],
    };
    overlay::advice(drawing, vec2(pane.screen.center().x, pane.screen.max.y - 20.0), pane.screen.width(), &entries);
}
