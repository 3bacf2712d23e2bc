//! Draws the badges of cameras and lights, and the dots of joints and rail points.

use backlot_authoring::{Address, Step};
use backlot_timeline::LightKind;
use glam::{Vec2, vec2};

use super::{Pen, SELECTION, SHADE, chip, outlines};
use crate::Session;
use crate::canvas::{Color, Icon, Rect, icon, palette};
use crate::viewport::filming::rails::pinned_point;
use crate::viewport::icons;
use crate::viewport::picking::{Marker, MarkerKind, Pick};
use crate::viewport::stage::{Owner, Stage, last_key, table_of};

#[derive(Clone, Copy)]
struct State {
    is_selected: bool,
    is_hovered: bool,
}

impl State {
    fn tint(self, plain: Color) -> Color {
        match (self.is_selected, self.is_hovered) {
            (true, _) => SELECTION,
            (false, true) => palette::BRIGHT,
            (false, false) => plain,
        }
    }
}

/// Returns the place and the name of the one that is hovered over.
pub(super) fn draw(
    pen: &mut Pen,
    session: &Session,
    stage: &Stage,
    markers: &[Marker],
    hovered: Option<&Pick>,
) -> Option<(Vec2, String)> {
    let is_selected = |marker: &Marker| match marker.kind {
        MarkerKind::Point(_) => session
            .selection()
            .iter()
            .any(|it| *it == marker.address || pinned(stage, it).as_ref() == Some(&marker.address)),
        _ => session.selection().iter().any(|address| address.is_within(&marker.address)),
    };
    markers.iter().for_each(|marker| outlines::draw(pen, stage, marker, is_selected(marker)));
    let (mut caption, mut named) = (None, Vec::<Vec2>::new());
    for marker in markers {
        let Some(at) = pen.place(marker.position) else { continue };
        let is_hovered = matches!(hovered, Some(Pick::Marker(address)) if *address == marker.address);
        let state = State { is_selected: is_selected(marker), is_hovered };
        symbol(pen, stage, marker.kind, at, state);
        if is_hovered {
            caption = Some((at, label(stage, marker)));
        }
        if let MarkerKind::Badge(Owner::Camera(camera)) = marker.kind {
            if stage.frame.camera.camera == camera {
                pen.drawing.disc(at + vec2(9.0, -9.0), 3.5, palette::PLAYHEAD);
            }
            let is_crowded = named.iter().any(|other| ((*other - at).abs() / vec2(64.0, 36.0)).max_element() < 1.0);
            // The gizmo would cross the name of the one that is selected.
            if !is_crowded && !is_hovered && !session.is_selected(&marker.address) {
                chip(pen.drawing, at - Vec2::Y * 24.0, &label(stage, marker), state.tint(palette::TEXT));
                named.push(at);
            }
        }
    }
    caption
}

fn symbol(pen: &mut Pen, stage: &Stage, kind: MarkerKind, at: Vec2, state: State) {
    let (drawing, grown) = (&mut *pen.drawing, f32::from(state.is_hovered));
    match kind {
        MarkerKind::Badge(owner) => {
            let (icon, color) = badge_of(stage, owner);
            drawing.disc(at.round(), 12.0, SHADE);
            drawing.icon(icon, at, state.tint(color));
        }
        MarkerKind::Aim(_) => {
            drawing.disc(at, 7.0, SHADE.faded(0.5));
            drawing.ring(at, 5.5, 1.5, state.tint(palette::TEXT));
            drawing.disc(at, 1.5, state.tint(palette::TEXT));
        }
        MarkerKind::Focus(_) => {
            // The brackets of a viewfinder.
            for side in [-1.0, 1.0] {
                let bracket = [(3.0, -6.0), (7.0, -6.0), (7.0, 6.0), (3.0, 6.0)].map(|(x, y)| at + vec2(x * side, y));
                drawing.line(bracket, 3.5, SHADE.faded(0.5));
                drawing.line(bracket, 1.5, state.tint(palette::TEXT));
            }
        }
        MarkerKind::Handle(_) => {
            drawing.disc(at, 4.5 + grown, SHADE);
            drawing.disc(at, 3.2 + grown, state.tint(palette::TEXT));
        }
        MarkerKind::Joint(above) => {
            // Fingers, and a whole actor from afar, would be lost under full-sized dots.
            let bone = above.and_then(|above| pen.eye.project(above)).map_or(f32::MAX, |above| above.distance(at));
            let radius = if state.is_hovered || state.is_selected { 4.0 } else { (bone / 5.0).clamp(1.4, 3.2) };
            drawing.disc(at, radius + 1.2, SHADE);
            drawing.disc(at, radius, state.tint(palette::of_table("actors")));
        }
        MarkerKind::Point(_) => {
            drawing.rounded(Rect::around(at, Vec2::splat(12.0 + 2.0 * grown)), 3.0, SHADE);
            drawing.rounded(Rect::around(at, Vec2::splat(8.0 + 2.0 * grown)), 1.5, state.tint(palette::BRIGHT));
        }
        MarkerKind::Key => {
            drawing.diamond(at, 7.5 + grown, SHADE);
            drawing.diamond(at, 5.5 + grown, state.tint(palette::TEXT));
        }
    }
}

fn badge_of(stage: &Stage, owner: Owner) -> (Icon, Color) {
    let plain = |table: &str| (icon::of_table(table), palette::of_table(table));
    match owner {
        Owner::Light(light) => {
            let icon = match stage.cutscene.lights()[light].kind {
                LightKind::Sun => icons::SUN,
                LightKind::Spot => icons::SPOT,
                _ => icon::LIGHT,
            };
            (icon, palette::of_table("lights").mix(palette::BRIGHT, 0.4))
        }
        Owner::Camera(_) => plain("cameras"),
        Owner::Role(_) => plain("actors"),
        Owner::Trigger(_) => plain("triggers"),
        Owner::Vista(vista) => plain(table_of(&stage.cutscene.parts().vistas[vista])),
        Owner::Fixture(fixture) => plain(fixture.table),
    }
}

fn label(stage: &Stage, marker: &Marker) -> String {
    let name = last_key(&marker.address).unwrap_or_default();
    match marker.kind {
        MarkerKind::Badge(_) | MarkerKind::Joint(_) | MarkerKind::Aim(_) => name.into(),
        MarkerKind::Handle(_) | MarkerKind::Focus(_) => name.replace('_', " "),
        MarkerKind::Point(index) => format!("point {index}"),
        MarkerKind::Key => {
            let time = stage.document.time(&marker.address.key("at")).unwrap_or_default();
            format!("key at frame {}", stage.cutscene.frame_rate().frame_at(time))
        }
    }
}

/// The point that a pin of the speed graph holds.
fn pinned(stage: &Stage, pin: &Address) -> Option<Address> {
    let (pins, Step::Index(_)) = pin.split_last()? else { return None };
    let points = pins.split_last().filter(|_| last_key(pins) == Some("pins"))?.0.key("points");
    Some(points.index(pinned_point(stage.document, pin)?.checked_rem(stage.list(&points).len())?))
}
