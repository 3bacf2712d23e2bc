//! Thirds, safe areas, the letterbox and the compass.

use glam::{Quat, Vec2, Vec3, vec2};

use super::SHADE;
use crate::canvas::{Color, Drawing, Rect, palette};
use crate::viewport::Choices;

const LINE: Color = Color::hex(0xffffff).faded(0.38);
const MASK: Color = Color::hex(0x000000).faded(0.78);
/// Shares of the picture's width and height, for action and for titles.
const SAFE_AREAS: [f32; 2] = [0.93, 0.9];

/// Thirds and safe areas are those of what the letterbox leaves.
pub(super) fn draw(drawing: &mut Drawing, choices: &Choices, picture: Rect) {
    let whole = |rect: Rect| Rect { min: rect.min.round(), max: rect.max.round() };
    let size = choices
        .letterbox
        .map_or(picture.size(), |aspect| picture.size().min(vec2(picture.height() * aspect, picture.width() / aspect)));
    let frame = whole(Rect::around(picture.center(), size));
    surround(drawing, whole(picture), frame, MASK);
    if choices.thirds {
        for share in [1.0 / 3.0, 2.0 / 3.0] {
            let at = (frame.min + frame.size() * share).round();
            drawing.rect(Rect::new(at.x, frame.min.y, 1.0, frame.height()), LINE);
            drawing.rect(Rect::new(frame.min.x, at.y, frame.width(), 1.0), LINE);
        }
    }
    if choices.safe_areas {
        SAFE_AREAS.iter().for_each(|share| drawing.outline(whole(Rect::around(frame.center(), size * share)), LINE));
        let middle = frame.center().round();
        drawing.rect(Rect::new(middle.x - 6.0, middle.y, 13.0, 1.0), LINE);
        drawing.rect(Rect::new(middle.x, middle.y - 6.0, 1.0, 13.0), LINE);
    }
}

/// Fills what is in `outer` and not in `inner`.
pub(in crate::viewport) fn surround(drawing: &mut Drawing, mut outer: Rect, inner: Rect, color: Color) {
    let [before, after] = [inner.min - outer.min, outer.max - inner.max].map(|gap| gap.max(Vec2::ZERO));
    let sides =
        [outer.cut_top(before.y), outer.cut_bottom(after.y), outer.cut_left(before.x), outer.cut_right(after.x)];
    sides.into_iter().filter(|side| !side.is_empty()).for_each(|side| drawing.rect(side, color));
}

/// The world's axes as a view sees them.
pub(in crate::viewport) fn compass(drawing: &mut Drawing, centre: Vec2, view: Quat) {
    let mut axes = [0, 1, 2].map(|axis| (axis, view.inverse() * Vec3::AXES[axis]));
    axes.sort_by(|a, b| a.1.z.total_cmp(&b.1.z));
    drawing.disc(centre, 25.0, SHADE.faded(0.4));
    for (axis, seen) in axes {
        let tip = centre + vec2(seen.x, -seen.y) * 17.0;
        drawing.line([centre, tip], 1.5, palette::AXES[axis]);
        drawing.disc(tip, 6.5, palette::AXES[axis]);
        drawing.text(
            Rect::around(tip.round(), vec2(16.0, 12.0)),
            ["X", "Y", "Z"][axis],
            palette::SEAM.text().sized(9.0).bold().centered(),
        );
    }
}
