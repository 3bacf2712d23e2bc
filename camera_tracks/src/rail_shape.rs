//! The Bézier handles that make a rail smooth through its points.

use glam::DVec3;

use crate::{Ease, RailPoint};

/// Metres within which two neighbouring points count as one.
const SAME_PLACE: f64 = 1e-6;

/// The four control points of each stretch between neighbouring points.
pub(crate) fn controls(points: &[RailPoint], closed: bool) -> Vec<[DVec3; 4]> {
    let count = if closed { points.len() } else { points.len() - 1 };
    let ends = |span: usize| (&points[span], &points[(span + 1) % points.len()]);
    let chords: Vec<_> =
        (0..count).map(ends).map(|(from, to)| to.position.as_dvec3() - from.position.as_dvec3()).collect();

    // Repeated points are skipped, so that the rail stays smooth through them.
    let moving: Vec<_> = (0..count).filter(|&span| chords[span].length() > SAME_PLACE).collect();
    let mut handles = vec![[None; 2]; count];
    let seam = moving.last().zip(moving.first()).filter(|_| closed);
    for (&before, &after) in moving.iter().zip(moving.iter().skip(1)).chain(seam) {
        let (arrival, departure) = (ends(before).1, ends(after).0);
        if arrival.corner || departure.corner {
            continue;
        }
        let [arrive, leave] = through(chords[before], chords[after]);
        // A handle given on one side only is continued on the other.
        let opposite = |given: Option<glam::Vec3>, automatic: DVec3| {
            given
                .and_then(|given| given.as_dvec3().try_normalize())
                .map_or(automatic, |along| -along * automatic.length())
        };
        handles[before][1] = Some(opposite(departure.out_handle, arrive));
        handles[after][0] = Some(opposite(arrival.in_handle, leave));
    }

    let span = |span: usize| {
        let ((from, to), chord) = (ends(span), chords[span]);
        let leave = from.out_handle.map(|handle| handle.as_dvec3()).or(handles[span][0]);
        let arrive = to.in_handle.map(|handle| handle.as_dvec3()).or(handles[span][1]);
        // An end or a corner has no curvature: its handle points at the far handle.
        let (leave, arrive) = match (leave, arrive) {
            (Some(leave), Some(arrive)) => (leave, arrive),
            (Some(leave), None) => (leave, (leave - chord) / 2.0),
            (None, Some(arrive)) => ((arrive + chord) / 2.0, arrive),
            (None, None) => (chord / 3.0, -chord / 3.0),
        };
        let (start, end) = (from.position.as_dvec3(), to.position.as_dvec3());
        [start, start + leave, end + arrive, end]
    };
    (0..count).map(span).collect()
}

/// The arriving and leaving handles between two chords: centripetal Catmull-Rom, which cannot loop, with its climb
/// limited so that the rail does not sink into a floor that its points are level with.
fn through(before: DVec3, after: DVec3) -> [DVec3; 2] {
    let (time_before, time_after) = (before.length().sqrt(), after.length().sqrt());
    let (arriving, leaving) = (before / time_before, after / time_after);
    let mut velocity = (arriving * time_after + leaving * time_before) / (time_before + time_after);
    for (own, length, neighbour) in
        [(arriving, before.length(), after.length()), (leaving, after.length(), before.length())]
    {
        let level = velocity.y.clamp((3.0 * own.y).min(0.0), (3.0 * own.y).max(0.0));
        // A much shorter neighbour has no room to level out in, and would get a kink.
        velocity.y += (level - velocity.y) * Ease::Smooth.apply((neighbour / length - 0.05) / 0.2);
    }
    [-velocity * time_before / 3.0, velocity * time_after / 3.0]
}
