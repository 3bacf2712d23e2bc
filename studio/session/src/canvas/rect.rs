//! An upright rectangle.

use glam::{Vec2, vec2};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { min: vec2(x, y), max: vec2(x + width, y + height) }
    }

    pub fn of_size(size: Vec2) -> Self {
        Self { min: Vec2::ZERO, max: size }
    }

    /// From any two opposite corners.
    pub fn between(a: Vec2, b: Vec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    pub fn around(center: Vec2, size: Vec2) -> Self {
        Self { min: center - size / 2.0, max: center + size / 2.0 }
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn width(self) -> f32 {
        self.size().x
    }

    pub fn height(self) -> f32 {
        self.size().y
    }

    pub fn center(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    pub fn is_empty(self) -> bool {
        self.size().min_element() <= 0.0
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    pub fn intersection(self, other: Self) -> Self {
        let min = self.min.max(other.min);
        Self { min, max: self.max.min(other.max).max(min) }
    }

    /// Smaller by `x` at the left and the right, and by `y` at the top and the bottom.
    pub fn inset(self, x: f32, y: f32) -> Self {
        Self { min: self.min + vec2(x, y), max: self.max - vec2(x, y) }
    }

    pub fn moved(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// Takes a strip off this rectangle and returns it.
    pub fn cut_left(&mut self, width: f32) -> Self {
        let (whole, edge) = (*self, (self.min.x + width).min(self.max.x));
        self.min.x = edge;
        Self { max: whole.max.with_x(edge), ..whole }
    }

    pub fn cut_right(&mut self, width: f32) -> Self {
        let (whole, edge) = (*self, (self.max.x - width).max(self.min.x));
        self.max.x = edge;
        Self { min: whole.min.with_x(edge), ..whole }
    }

    pub fn cut_top(&mut self, height: f32) -> Self {
        let (whole, edge) = (*self, (self.min.y + height).min(self.max.y));
        self.min.y = edge;
        Self { max: whole.max.with_y(edge), ..whole }
    }

    pub fn cut_bottom(&mut self, height: f32) -> Self {
        let (whole, edge) = (*self, (self.max.y - height).max(self.min.y));
        self.max.y = edge;
        Self { min: whole.min.with_y(edge), ..whole }
    }
}
