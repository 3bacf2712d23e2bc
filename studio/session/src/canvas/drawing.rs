//! One picture of a panel, with the places in it that answer to the pointer.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use super::{Color, Cursor, Icon, Rect, Shape, Style};
use crate::Command;

#[derive(Clone, Default)]
pub struct Drawing {
    pub shapes: Vec<Shape>,
    /// Later ones lie over earlier ones.
    pub regions: Vec<Region>,
    /// Where no region has one of its own, and all through a drag.
    pub cursor: Cursor,
    clip: Option<Rect>,
}

#[derive(Clone, Default)]
pub struct Region {
    pub rect: Rect,
    /// The tooltip.
    pub hint: String,
    pub cursor: Option<Cursor>,
    /// Makes the region a button: it lights up under the pointer, and the panel never sees a left click on it.
    pub click: Option<Command>,
}

impl Drawing {
    pub fn rect(&mut self, rect: Rect, color: Color) {
        self.rounded(rect, 0.0, color);
    }

    pub fn rounded(&mut self, rect: Rect, radius: f32, color: Color) {
        self.shapes.push(Shape::Rect { rect, radius, color });
    }

    /// A line one pixel wide, just inside `rect`.
    pub fn outline(&mut self, rect: Rect, color: Color) {
        let mut rest = rect;
        for edge in [rest.cut_top(1.0), rest.cut_bottom(1.0), rest.cut_left(1.0), rest.cut_right(1.0)] {
            self.rect(edge, color);
        }
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Vec2>, width: f32, color: Color) {
        self.shapes.push(Shape::Line { points: points.into_iter().collect(), closed: false, width, color });
    }

    pub fn closed_line(&mut self, points: impl IntoIterator<Item = Vec2>, width: f32, color: Color) {
        self.shapes.push(Shape::Line { points: points.into_iter().collect(), closed: true, width, color });
    }

    /// It must be convex.
    pub fn polygon(&mut self, points: impl IntoIterator<Item = Vec2>, color: Color) {
        self.shapes.push(Shape::Polygon { points: points.into_iter().collect(), color });
    }

    pub fn disc(&mut self, center: Vec2, radius: f32, color: Color) {
        self.polygon(circle(center, radius), color);
    }

    pub fn ring(&mut self, center: Vec2, radius: f32, width: f32, color: Color) {
        self.closed_line(circle(center, radius), width, color);
    }

    pub fn diamond(&mut self, center: Vec2, radius: f32, color: Color) {
        self.polygon([Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|corner| center + corner * radius), color);
    }

    pub fn text(&mut self, rect: Rect, text: impl Into<String>, style: impl Into<Style>) {
        self.shapes.push(Shape::Text { rect, text: text.into(), style: style.into() });
    }

    /// At its natural size.
    pub fn icon(&mut self, icon: Icon, center: Vec2, color: Color) {
        icon.draw(self, center.round(), Icon::SIZE, color);
    }

    pub fn picture(&mut self, rect: Rect, picture: u64) {
        self.shapes.push(Shape::Picture { rect, picture });
    }

    /// Confines the shapes and regions that follow.
    pub fn clip(&mut self, rect: Option<Rect>) {
        self.clip = rect;
        self.shapes.push(Shape::Clip(rect));
    }

    pub fn hint(&mut self, rect: Rect, hint: impl Into<String>) {
        self.region(Region { rect, hint: hint.into(), ..Region::default() });
    }

    pub fn button(&mut self, rect: Rect, hint: impl Into<String>, click: Command) {
        self.region(Region { rect, hint: hint.into(), cursor: None, click: Some(click) });
    }

    pub fn region(&mut self, region: Region) {
        let rect = self.clip.map_or(region.rect, |clip| region.rect.intersection(clip));
        self.regions.push(Region { rect, ..region });
    }

    pub fn region_at(&self, point: Vec2) -> Option<&Region> {
        self.regions.iter().rfind(|region| region.rect.contains(point))
    }

    /// Every text, with where it is.
    pub fn texts(&self) -> impl Iterator<Item = (&str, Rect)> {
        self.shapes.iter().filter_map(|shape| match shape {
            Shape::Text { rect, text, .. } => Some((text.as_str(), *rect)),
            _ => None,
        })
    }
}

fn circle(center: Vec2, radius: f32) -> impl Iterator<Item = Vec2> {
    let sides = (radius.sqrt() * 7.0).clamp(8.0, 96.0) as usize;
    (0..sides).map(move |side| center + vec2(radius, 0.0).rotate(Vec2::from_angle(side as f32 / sides as f32 * TAU)))
}
