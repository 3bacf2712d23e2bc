//! The camera of a second view, and the part of the picture and of the world that it is kept to.

use backlot_timeline::compiled::{Locus, Shows, VistaFrame};
use glam::{Mat3, Quat, Vec2, Vec3, Vec4, Vec4Swizzles};

use crate::area::Area;
use crate::view::View;

/// Metres in front of a surface that are cut away with what is behind it, so that a wall that it lies on is too.
const SKIN: f32 = 0.0005;
/// As shares of the picture's height: what occlusion and ripples read beside a surface.
const MARGIN: f32 = 0.02;
const RIPPLE_MARGIN: f32 = 0.08;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Window {
    /// Nothing on its negative side is drawn.
    pub plane: Vec4,
    pub area: Area,
    /// Whether the picture is the real one's left for right, after an odd number of mirrors.
    pub is_flipped: bool,
    /// How many surfaces it is seen through.
    pub depth: u32,
}

/// How a view sees one surface.
pub(super) struct Sight {
    /// What it covers of this view.
    pub extent: Area,
    /// The second view's.
    pub camera: Locus,
    pub window: Window,
}

impl Sight {
    /// `None` if it is out of sight.
    pub fn of(vista: &VistaFrame, view: &View) -> Option<Self> {
        let (place, eye) = (vista.place, Locus { position: view.position, rotation: view.rotation });
        let front = place.rotation * Vec3::Z;
        let is_before = front.dot(view.position - place.position) > 0.0;
        let near_side = if is_before { front } else { -front };
        let (camera, normal, on_plane, flips) = match vista.shows {
            Shows::Portal { exit: Some(_), .. } if !is_before => return None,
            Shows::Portal { .. } => {
                let carry = vista.carry();
                (carry.holding(eye), carry.rotation * -near_side, carry.point(place.position), false)
            }
            _ => (reflected(eye, place.position, front), near_side, place.position, true),
        };
        let (extent, size) = (extent(vista, view)?.within(view.area()), view.size.as_vec2());
        let margin = size.y * if matches!(vista.shows, Shows::Water { .. }) { RIPPLE_MARGIN } else { MARGIN };
        let area @ Area { min, max } = extent.padded(margin).within(Area::whole(view.size));
        let window = Window {
            plane: normal.extend(-normal.dot(on_plane) - SKIN),
            area: if flips { Area { min: min.with_x(size.x - max.x), max: max.with_x(size.x - min.x) } } else { area },
            is_flipped: view.window.is_some_and(|outer| outer.is_flipped) != flips,
            depth: view.window.map_or(0, |outer| outer.depth) + 1,
        };
        (!extent.is_empty()).then_some(Self { extent, camera, window })
    }
}

/// A camera's image in a plane, with its X turned back so that it is a camera again and triangles keep their fronts.
fn reflected(camera: Locus, on_plane: Vec3, normal: Vec3) -> Locus {
    let [x, y, z] = Vec3::AXES.map(|axis| (camera.rotation * axis).reflect(normal));
    let position = on_plane + (camera.position - on_plane).reflect(normal);
    Locus { position, rotation: Quat::from_mat3(&Mat3::from_cols(-x, y, z)).normalize() }
}

/// The pixels of the part of a surface that is within the view's sides and is not cut away.
fn extent(vista: &VistaFrame, view: &View) -> Option<Area> {
    let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
    let corner = |share| (vista.place.point((Vec2::from(share) * vista.size).extend(0.0)) - view.position).extend(1.0);
    // From the eye, which keeps the digits of a surface that it almost touches.
    let [ahead, across, up] = view.rays().map(|axis| (axis / axis.length_squared()).extend(0.0));
    let cut = view.window.map(|Window { plane, .. }| plane.xyz().extend(plane.dot(view.position.extend(1.0))));
    let mut polygon = corners.map(corner).to_vec();
    for plane in [ahead + across, ahead - across, ahead + up, ahead - up].into_iter().chain(cut) {
        let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
        let kept = edges.flat_map(|(&from, &to)| {
            let (start, end) = (plane.dot(from), plane.dot(to));
            [(start >= 0.0).then_some(from), (start * end < 0.0).then(|| from.lerp(to, start / (start - end)))]
        });
        polygon = kept.flatten().collect();
    }
    let bounds = polygon.into_iter().map(|point| {
        let slope = Vec2::new(across.dot(point), up.dot(point)) / ahead.dot(point);
        if ahead.dot(point) > 1e-3 { (slope, slope) } else { (Vec2::NEG_ONE, Vec2::ONE) }
    });
    let (min, max) = bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    let pixel = |slope: Vec2| (slope + 1.0) / 2.0 * view.size.as_vec2();
    Some(Area { min: pixel(min), max: pixel(max) }.padded(1.0))
}
