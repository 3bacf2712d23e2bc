//! A camera's lens: sensor, zoom, focus and clip planes.

use backlot_camera_tracks::{Curve, Focus, Optics, Sizing};

use super::aim;
use super::subjects::{Purpose, Subjects};
use super::takes::Take;
use crate::Problem;
use crate::read::Reader;
use crate::schema::{Kind, Property};

/// A camera has one of these.
pub(super) const FOCUSES: &[&str] = &["focus", "focus_distance"];

pub(super) const SENSORS: &[&str] = &["super16", "four_thirds", "aps_c", "super35", "full_frame", "65mm", "imax"];
/// Millimetres.
const SENSOR_WIDTHS: [f32; SENSORS.len()] = [12.52, 17.3, 23.6, 24.89, 36.0, 52.48, 70.41];

pub(super) const DOLLY_ZOOM: &[Property] = &[
    Property::new(
        "at",
        Kind::Time,
        "The subject keeps the size that `focal_length` gives it at this time; 0 if left out.",
    ),
    Property::new("width", Kind::Number, "In place of `at`: the picture's width at the subject.")
        .keyed()
        .unit("m")
        .above(0.0),
];

pub(super) fn read(take: &Take, subjects: &Subjects) -> Optics {
    let sensor = take.get("sensor");
    let preset = || SENSORS.iter().position(|&name| sensor.text() == Some(name)).map(|index| SENSOR_WIDTHS[index]);
    let focus = match take.one_of(FOCUSES) {
        Some("focus") => subjects.target(&take.get("focus"), Purpose::Aim).map(Focus::Target),
        _ => take.get("focus_distance").curve().map(Focus::Distance),
    };
    let (near, far) = (take.get("near").curve(), take.get("far").curve());
    if let Some((near, far)) = near.as_ref().zip(far.as_ref()) {
        check_clip_planes(take, near, far);
    }
    let mut optics = Optics::default();
    optics.focal_length = take.get("focal_length").curve().unwrap_or(optics.focal_length);
    optics.sensor_width = sensor.number().map(|width| width as f32).or_else(preset).unwrap_or(optics.sensor_width);
    optics.near = near.unwrap_or(optics.near);
    optics.far = far.unwrap_or(optics.far);
    optics.f_stop = take.get("f_stop").curve();
    optics.focus = focus.unwrap_or(Focus::Aim);
    optics.sizing = sizing(take).unwrap_or(Sizing::Free);
    optics
}

fn check_clip_planes(take: &Take, near: &Curve<f32>, far: &Curve<f32>) {
    let times = near.keys().iter().chain(far.keys()).map(|key| key.at).chain([0.0]);
    if let Some((near, far)) = times.map(|at| (near.sample(at), far.sample(at))).find(|(near, far)| near >= far) {
        let written = take.get(if take.get("far").is_set() { "far" } else { "near" });
        written.error(format!("the near clip plane, at {near} m, must be closer than the far one, at {far} m"));
    }
}

fn sizing(take: &Take) -> Option<Sizing> {
    let (source, zoom) = (aim::source(take), take.get("dolly_zoom"));
    let is_zooming = zoom.is_set() && zoom.bool() != Some(false);
    let refuse = |reason: &str| zoom.report(Problem::error(format!("a dolly zoom {reason}")).on_key());
    match source {
        Some(("group", group)) if group.get("by").text() != Some("aim") => {
            if is_zooming {
                refuse("cannot be used while `group` sets the size; set the group's `by` to \"aim\"");
            }
            let fill = group.get("fill").curve()?;
            if group.get("by").text()? == "move" {
                return Some(Sizing::MoveToFill(fill));
            }
            take.idle(&["focal_length"], "while the group is fitted by zoom");
            Some(Sizing::ZoomToFill(fill))
        }
        _ if !is_zooming => None,
        None | Some(("rotation" | "aim_along_rail", _)) => {
            refuse("needs a subject to `aim` at");
            None
        }
        _ => dolly_zoom(&zoom),
    }
}

fn dolly_zoom(zoom: &Reader) -> Option<Sizing> {
    let (at, width) = (zoom.get("at"), zoom.get("width"));
    if at.is_set() && width.is_set() {
        width.report(Problem::error("a dolly zoom has `at` or `width`, not both").on_key());
    }
    if width.is_set() {
        width.curve().map(Sizing::Width)
    } else {
        Some(Sizing::AsAt(at.time().unwrap_or_default().seconds()))
    }
}
