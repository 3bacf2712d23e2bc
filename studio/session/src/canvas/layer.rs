//! What a whole window shows.

use std::sync::Arc;

use glam::Vec2;

use super::{Cursor, Rect, Shape};

#[derive(Clone, Debug, Default)]
pub struct View {
    /// Bottom first.
    pub layers: Vec<Layer>,
    pub field: Option<Field>,
    pub cursor: Cursor,
}

/// One canvas. A change to any of its shapes repaints all of `rect`, and nothing else.
#[derive(Clone, Debug)]
pub struct Layer {
    pub rect: Rect,
    /// Where in the window the shapes are measured from.
    pub origin: Vec2,
    pub shapes: Arc<Vec<Shape>>,
}

/// A line of text that has the keyboard.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub rect: Rect,
    pub text: String,
    /// Whether typing replaces the text, or else adds to it.
    pub is_selected: bool,
}

impl View {
    /// Every text with its place in the window, topmost first.
    pub fn texts(&self) -> impl Iterator<Item = (&str, Rect)> {
        self.layers.iter().rev().flat_map(|layer| {
            layer.shapes.iter().filter_map(|shape| match shape {
                Shape::Text { rect, text, .. } => Some((text.as_str(), rect.moved(layer.origin))),
                _ => None,
            })
        })
    }
}
