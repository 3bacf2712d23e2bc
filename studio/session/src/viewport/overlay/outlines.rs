//! Draws the lines that show a thing's shape or reach: brackets, frustums, beams, volumes and bones.

use std::f32::consts::TAU;

use backlot_authoring::Address;
use backlot_timeline::compiled::{Shows, VistaFrame};
use backlot_timeline::{LightKind, Transform, TriggerShape};
use glam::{Quat, Vec2, Vec3, vec2, vec3};

use super::{Pen, SELECTION, SHADE};
use crate::Session;
use crate::canvas::{Color, palette};
use crate::viewport::picking::{Marker, MarkerKind};
use crate::viewport::stage::scenery::corners;
use crate::viewport::stage::{FOCUSES, Owner, Stage};

/// Pixels from a camera to the frame that shows where it looks.
const FRUSTUM: f32 = 44.0;

/// The corners of each selected set's and actor's box.
pub(super) fn brackets(pen: &mut Pen, session: &Session, stage: &Stage) {
    for address in session.selection() {
        let Some((Owner::Role(role), _)) = stage.owner(address).filter(|_| stage.joint(address).is_none()) else {
            continue;
        };
        let corners = corners(&stage.cutscene.roles()[role], &stage.frame.roles[role]);
        for (index, &corner) in corners.iter().enumerate() {
            let [x, y, z] = [1, 2, 4].map(|bit| corner.lerp(corners[index ^ bit], 0.16));
            for (width, color) in [(3.2, SHADE.faded(0.3)), (1.4, SELECTION)] {
                pen.line(&[x, corner, y], width, color);
                pen.line(&[corner, z], width, color);
            }
        }
    }
}

pub(super) fn draw(pen: &mut Pen, stage: &Stage, marker: &Marker, is_selected: bool) {
    match marker.kind {
        MarkerKind::Badge(Owner::Camera(camera)) => frustum(pen, stage, camera, &marker.address, is_selected),
        MarkerKind::Badge(Owner::Light(light)) => beam(pen, stage, light, is_selected),
        MarkerKind::Badge(Owner::Vista(vista)) => edge(pen, &stage.frame.vistas[vista], is_selected),
        MarkerKind::Badge(Owner::Trigger(trigger)) => {
            let trigger = &stage.cutscene.triggers()[trigger];
            let color = if is_selected { SELECTION } else { palette::of_table("triggers").faded(0.85) };
            volume(pen, trigger.transform, trigger.shape == TriggerShape::Sphere, color)
        }
        MarkerKind::Badge(Owner::Fixture(fixture)) if is_selected => {
            volume(pen, stage.fixture_transform(fixture), fixture.is_round, SELECTION)
        }
        MarkerKind::Aim(from) | MarkerKind::Focus(from) => {
            pen.line(&[from, marker.position], 1.0, SELECTION.faded(0.45))
        }
        MarkerKind::Handle(from) => pen.line(&[from, marker.position], 1.0, palette::BRIGHT.faded(0.8)),
        MarkerKind::Joint(Some(above)) => {
            pen.line(&[above, marker.position], 3.5, SHADE.faded(0.5));
            pen.line(&[above, marker.position], 1.5, palette::BRIGHT.faded(0.85));
        }
        _ => {}
    }
}

fn frustum(pen: &mut Pen, stage: &Stage, camera: usize, own: &Address, is_selected: bool) {
    let view = stage.view(camera);
    let half = view.lens.half_width() * vec2(1.0, stage.cutscene.framing().composed_aspect().recip());
    let place = |x: f32, y: f32, depth: f32| view.position + view.rotation * vec3(x * half.x, y * half.y, -1.0) * depth;
    let frame_at =
        |depth| [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)].map(|(x, y)| place(x, y, depth));
    if is_selected && (view.lens.f_stop.is_some() || stage.chosen(own, FOCUSES).is_some()) {
        // The plane that is sharp.
        pen.line(&frame_at(view.lens.focus_distance), 3.0, SHADE.faded(0.3));
        pen.line(&frame_at(view.lens.focus_distance), 1.2, palette::BRIGHT.faded(0.8));
    }
    if pen.eye.depth(view.position) < 0.3 {
        return;
    }
    let color = if is_selected { SELECTION } else { palette::of_table("cameras") };
    let depth = pen.eye.pixel_at(view.position) * FRUSTUM / half.x.max(0.8);
    let (frame, corner) = (frame_at(depth), |x, y| place(x, y, depth));
    pen.line(&frame, 1.4, color);
    pen.line(&[corner(-0.35, 1.15), corner(0.0, 1.55), corner(0.35, 1.15), corner(-0.35, 1.15)], 1.2, color);
    frame[..4].iter().for_each(|&corner| pen.line(&[view.position, corner], 1.0, color.faded(0.7)));
    let targets = ["aim", "focus"].into_iter().filter(|_| is_selected);
    for subject in targets.filter_map(|name| stage.subject(&stage.property(own, name))) {
        let target = stage.cutscene.parts().cast.locate(subject, &stage.frame.roles);
        pen.line(&[view.position, target], 1.0, SELECTION.faded(0.45));
    }
}

/// A sun's direction, and a selected light's cone or range.
fn beam(pen: &mut Pen, stage: &Stage, index: usize, is_selected: bool) {
    let (light, kind) = (&stage.frame.lights[index], stage.cutscene.lights()[index].kind);
    let color = if is_selected { SELECTION } else { palette::of_table("lights").faded(0.8) };
    let (ahead, pixel) = (light.rotation * Vec3::NEG_Z, pen.eye.pixel_at(light.position));
    if kind != LightKind::Point {
        pen.line(&[light.position, light.position + ahead * pixel * 52.0], 1.4, color);
    }
    match (kind, light.range) {
        (LightKind::Spot, range) if is_selected => {
            let length = range.unwrap_or(pixel * 150.0);
            let rim = |angle: f32| {
                circle(light.position + ahead * length * angle.cos(), light.rotation, length * angle.sin())
            };
            let outer = rim(light.outer_angle);
            pen.line(&outer, 1.2, color);
            pen.line(&rim(light.inner_angle), 1.0, color.faded(0.4));
            outer.iter().skip(1).step_by(10).for_each(|&edge| pen.line(&[light.position, edge], 1.0, color.faded(0.6)));
        }
        (LightKind::Point, Some(range)) if is_selected => {
            great_circles(light.position, range).iter().for_each(|circle| pen.line(circle, 1.0, color.faded(0.5)));
        }
        _ => {}
    }
}

/// A box's edges, or a sphere's three great circles.
fn volume(pen: &mut Pen, transform: Transform, is_round: bool, color: Color) {
    let outlines: Vec<Vec<Vec3>> = if is_round {
        great_circles(Vec3::ZERO, 0.5).into()
    } else {
        let corner = |index: u8| Vec3::from_array([1, 2, 4].map(|bit| f32::from(index & bit > 0) - 0.5));
        let edges = (0..8).flat_map(|index| [1, 2, 4].map(|bit| (index, index | bit))).filter(|(from, to)| from != to);
        edges.map(|(from, to)| vec![corner(from), corner(to)]).collect()
    };
    for outline in outlines {
        let points: Vec<_> = outline.into_iter().map(|point| transform.transform_point(point)).collect();
        pen.line(&points, 3.0, SHADE.faded(0.3));
        pen.line(&points, 1.3, color);
    }
}

/// A vista's outline, the way that it faces, and from a selected portal a line to its partner.
fn edge(pen: &mut Pen, vista: &VistaFrame, is_selected: bool) {
    let square = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5)].map(|(x, y)| vec3(x, y, 0.0));
    let outline = if vista.is_round { circle(Vec3::ZERO, Quat::IDENTITY, 0.5) } else { square.to_vec() };
    let points: Vec<_> = outline.into_iter().map(|point| vista.place.point(point * vista.size.extend(0.0))).collect();
    let (centre, color) = (vista.place.position, if is_selected { SELECTION } else { palette::of_table("water") });
    let front = vista.place.point(Vec3::Z * pen.eye.pixel_at(centre) * 40.0);
    pen.line(&points, 1.3, color);
    pen.line(&[centre, front], 1.3, color);
    if let (Shows::Portal { exit: Some(exit), .. }, true) = (vista.shows, is_selected) {
        pen.line(&[centre, exit.position], 1.0, SELECTION.faded(0.45));
    }
}

/// Across the Z axis of `turn`.
fn circle(centre: Vec3, turn: Quat, radius: f32) -> Vec<Vec3> {
    (0..=40).map(|step| centre + turn * (Vec2::from_angle(TAU * step as f32 / 40.0) * radius).extend(0.0)).collect()
}

fn great_circles(centre: Vec3, radius: f32) -> [Vec<Vec3>; 3] {
    let turns = [Quat::IDENTITY, Quat::from_rotation_x(TAU / 4.0), Quat::from_rotation_y(TAU / 4.0)];
    turns.map(|turn| circle(centre, turn, radius))
}
