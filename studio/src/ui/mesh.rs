//! Lines and polygons as triangles, with an edge one pixel wide that fades out.

use backlot_session::canvas::{Color, Rect};
use fyrox::core::algebra::Vector2;
use fyrox::gui::draw::{Draw, DrawingContext, Vertex};
use glam::{Vec2, vec2};

/// Tells the painter's shader to leave the glyph atlas out, so that shapes and text share a draw call.
const SOLID: Vec2 = Vec2::NEG_ONE;
/// In line widths: a sharper corner is cut short.
const LONGEST_MITRE: f32 = 2.0;

fn vertex(context: &mut DrawingContext, position: Vec2, texel: Vec2, Color([r, g, b, a]): Color) {
    let (pos, tex_coord) = (Vector2::new(position.x, position.y), Vector2::new(texel.x, texel.y));
    context.push_vertex_raw(Vertex { pos, tex_coord, color: fyrox::core::color::Color { r, g, b, a } });
}

fn quad(context: &mut DrawingContext, [a, b, c, d]: [u32; 4]) {
    context.push_triangle(a, b, c);
    context.push_triangle(a, c, d);
}

/// `texels` are the texture's coordinates at the top left and the bottom right.
pub fn textured(context: &mut DrawingContext, rect: Rect, [from, to]: [Vec2; 2], color: Color) {
    let first = context.last_vertex_index();
    vertex(context, rect.min, from, color);
    vertex(context, vec2(rect.max.x, rect.min.y), vec2(to.x, from.y), color);
    vertex(context, rect.max, to, color);
    vertex(context, vec2(rect.min.x, rect.max.y), vec2(from.x, to.y), color);
    quad(context, [first, first + 1, first + 2, first + 3]);
}

/// On whole pixels, and never less than one across.
pub fn rect(context: &mut DrawingContext, rect: Rect, radius: f32, color: Color) {
    let min = rect.min.round();
    let rect = Rect { min, max: rect.max.round().max(min + 1.0) };
    let radius = radius.min(rect.size().min_element() / 2.0);
    if radius < 1.0 {
        return textured(context, rect, [SOLID; 2], color);
    }
    let Rect { min, max } = rect.inset(radius, radius);
    let centers = [max, vec2(min.x, max.y), min, vec2(max.x, min.y)];
    let step = |corner: usize, step: usize| Vec2::from_angle((corner * 4 + step) as f32 * std::f32::consts::FRAC_PI_8);
    let points = (0..20).map(|index| centers[index / 5] + step(index / 5, index % 5) * radius);
    polygon(context, points.collect(), color);
}

pub fn polygon(context: &mut DrawingContext, points: Vec<Vec2>, color: Color) {
    let points = distinct(points, true);
    if points.len() < 3 {
        return;
    }
    let area: f32 = points.windows(2).map(|pair| (pair[0] - points[0]).perp_dot(pair[1] - points[0])).sum();
    let inward = 0.5f32.copysign(area);
    let first = context.last_vertex_index();
    strip(context, &points, true, &[(inward, color), (-inward, color.faded(0.0))]);
    (2..points.len() as u32)
        .for_each(|corner| context.push_triangle(first, first + 2 * corner - 2, first + 2 * corner));
}

pub fn line(context: &mut DrawingContext, points: Vec<Vec2>, closed: bool, width: f32, color: Color) {
    let points = distinct(points, closed);
    let (clear, color) = (color.faded(0.0), color.faded(0.0).mix(color, width.min(1.0)));
    let core = (width - 1.0).max(0.0) / 2.0;
    if points.len() > 1 {
        strip(context, &points, closed, &[(-core - 1.0, clear), (-core, color), (core, color), (core + 1.0, clear)]);
    }
}

/// Without the points that give no direction.
fn distinct(mut points: Vec<Vec2>, closed: bool) -> Vec<Vec2> {
    let is_same = |a: Vec2, b: Vec2| a.distance_squared(b) < 1e-4;
    points.retain(|point| point.is_finite());
    points.dedup_by(|a, b| is_same(*a, *b));
    if closed && points.len() > 1 && is_same(points[0], points[points.len() - 1]) {
        points.pop();
    }
    points
}

/// Joins lines that run beside the points, each at its own offset and in its own colour.
fn strip(context: &mut DrawingContext, points: &[Vec2], closed: bool, lanes: &[(f32, Color)]) {
    let (first, count, across) = (context.last_vertex_index(), points.len(), lanes.len() as u32);
    let edges = if closed { count } else { count - 1 };
    let normals: Vec<_> = (0..edges).map(|at| (points[(at + 1) % count] - points[at]).normalize().perp()).collect();
    for (at, &point) in points.iter().enumerate() {
        let before = if closed { (at + edges - 1) % edges } else { at.saturating_sub(1) };
        let middle = (normals[before] + normals[at.min(edges - 1)]) / 2.0;
        let mitre = middle / middle.length_squared().max(LONGEST_MITRE.powi(-2));
        lanes.iter().for_each(|&(offset, color)| vertex(context, point + mitre * offset, SOLID, color));
    }
    for at in 0..edges {
        let [here, next] = [at, (at + 1) % count].map(|at| first + at as u32 * across);
        (1..across).for_each(|lane| quad(context, [here + lane - 1, here + lane, next + lane, next + lane - 1]));
    }
}
