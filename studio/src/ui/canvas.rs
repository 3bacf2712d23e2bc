//! The widget that shows a list of shapes.

use std::collections::HashMap;
use std::sync::Arc;

use backlot_session::canvas::{Align, Color, Rect, Shape, Style};
use fyrox::core::pool::Handle;
use fyrox::core::reflect::prelude::*;
use fyrox::core::type_traits::prelude::*;
use fyrox::core::visitor::prelude::*;
use fyrox::gui::brush::Brush;
use fyrox::gui::draw::{CommandTexture, DrawingContext};
use fyrox::gui::font::Font;
use fyrox::gui::message::UiMessage;
use fyrox::gui::widget::{Widget, WidgetBuilder};
use fyrox::gui::{Control, UiNode, UserInterface};
use fyrox::resource::texture::TextureResource;
use glam::{Vec2, vec2};

use super::fonts::{cover, font};
use super::mesh;

#[derive(Clone, Debug, Visit, Reflect, ComponentProvider, TypeUuidProvider)]
#[reflect(derived_type = "UiNode")]
#[type_uuid(id = "6d0b5c52-7c1e-4a8e-9b55-1f0e3f6a2c41")]
pub struct Canvas {
    widget: Widget,
    #[visit(skip)]
    #[reflect(hidden)]
    pub contents: Contents,
}

#[derive(Clone, Debug, Default)]
pub struct Contents {
    pub shapes: Arc<Vec<Shape>>,
    /// Where the shapes' origin is, in pixels from the widget's top left.
    pub origin: Vec2,
    /// Pixels to one of the shapes' units.
    pub scale: f32,
    pub pictures: HashMap<u64, TextureResource>,
}

fyrox::gui::define_widget_deref!(Canvas);

impl Canvas {
    pub fn add(ui: &mut UserInterface) -> Handle<Self> {
        let mut context = ui.build_ctx();
        let widget = WidgetBuilder::new().with_hit_test_visibility(false).build(&context);
        context.add(Self { widget, contents: Contents::default() })
    }
}

impl Control for Canvas {
    fn draw(&self, context: &mut DrawingContext) {
        let bounds = self.clip_bounds();
        let whole = Rect::new(bounds.x(), bounds.y(), bounds.w(), bounds.h());
        let mut pen = Pen { canvas: self, context, whole, clip: whole, atlas: None };
        self.contents.shapes.iter().for_each(|shape| pen.draw(shape));
        pen.commit_shapes();
    }

    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
    }
}

/// Gathers shapes into as few commands as their clips and fonts allow.
struct Pen<'a> {
    canvas: &'a Canvas,
    context: &'a mut DrawingContext,
    /// The widget and the present clip, in the window's pixels.
    whole: Rect,
    clip: Rect,
    /// That of the glyphs that are not yet committed.
    atlas: Option<Atlas>,
}

#[derive(Clone, Copy, PartialEq)]
struct Atlas {
    bold: bool,
    height: f32,
    page: usize,
}

impl Pen<'_> {
    fn draw(&mut self, shape: &Shape) {
        let Contents { origin, scale, ref pictures, .. } = self.canvas.contents;
        let placed = |rect: &Rect| Rect { min: rect.min * scale + origin, max: rect.max * scale + origin };
        let all_placed = |points: &[Vec2]| points.iter().map(|point| *point * scale + origin).collect();
        match shape {
            Shape::Rect { rect, .. } if rect.is_empty() => {}
            Shape::Rect { rect, radius, color } => mesh::rect(self.context, placed(rect), radius * scale, *color),
            Shape::Line { points, closed, width, color } => {
                mesh::line(self.context, all_placed(points), *closed, width * scale, *color);
            }
            Shape::Polygon { points, color } => mesh::polygon(self.context, all_placed(points), *color),
            Shape::Text { rect, text, style } => {
                self.write(placed(rect), text, style.sized((style.size * scale).round()))
            }
            Shape::Picture { rect, picture } => {
                if let Some(texture) = pictures.get(picture) {
                    self.commit_shapes();
                    let Rect { min, max } = placed(rect);
                    let rect = Rect { min: min.round(), max: max.round() };
                    mesh::textured(self.context, rect, [Vec2::Y, Vec2::X], Color::hex(0xffffff));
                    self.commit(CommandTexture::Texture(texture.clone()));
                }
            }
            Shape::Clip(rect) => {
                self.commit_shapes();
                let in_window = |Rect { min, max }| Rect { min: min + self.whole.min, max: max + self.whole.min };
                self.clip = rect.map_or(self.whole, |rect| in_window(placed(&rect)).intersection(self.whole));
            }
        }
    }

    fn write(&mut self, rect: Rect, text: &str, style: Style) {
        cover(text);
        let resource = font(style.bold);
        let mut font = resource.data_ref();
        let (letters, width) = fitted(&mut font, text, style.size, rect.width());
        let left = match style.align {
            Align::Left => rect.min.x,
            Align::Center => rect.center().x - width / 2.0,
            Align::Right => rect.max.x - width,
        };
        // The capitals are what is centred.
        let (left, baseline) = (left.round(), (rect.center().y + style.size * 0.355).round());
        for (letter, offset) in letters {
            let Some(glyph) = font.glyph(letter, style.size) else { continue };
            let atlas = Some(Atlas { bold: style.bold, height: style.size, page: glyph.page_index });
            if self.atlas.is_some() && self.atlas != atlas {
                self.commit_shapes();
            }
            self.atlas = atlas;
            let (x, y) = (left + offset.round() + glyph.bitmap_left, baseline - glyph.bitmap_top - glyph.bitmap_height);
            let texels = [0, 2].map(|corner| vec2(glyph.tex_coords[corner].x, glyph.tex_coords[corner].y));
            mesh::textured(self.context, Rect::new(x, y, glyph.bitmap_width, glyph.bitmap_height), texels, style.color);
        }
    }

    fn commit_shapes(&mut self) {
        let texture = self.atlas.take().map_or(CommandTexture::None, |Atlas { bold, height, page }| {
            CommandTexture::Font { font: font(bold), height: height.into(), page_index: page }
        });
        self.commit(texture);
    }

    fn commit(&mut self, texture: CommandTexture) {
        let clip =
            fyrox::core::math::Rect::new(self.clip.min.x, self.clip.min.y, self.clip.width(), self.clip.height());
        let white = Brush::Solid(fyrox::core::color::Color::WHITE);
        self.context.commit(clip, white, texture, &self.canvas.material, None);
    }
}

/// The letters that fit in `room`, each with its offset, and their width.
fn fitted(font: &mut Font, text: &str, size: f32, room: f32) -> (Vec<(char, f32)>, f32) {
    let (mut letters, mut width) = (Vec::<(char, f32)>::new(), 0.0);
    for letter in text.chars().map(|letter| if letter.is_control() { ' ' } else { letter }) {
        letters.push((letter, width));
        // The font's space is too narrow to survive rounding to pixels.
        width += if letter == ' ' { size * 0.27 } else { font.glyph_advance(letter, size) };
        if width > room + 1.0 {
            let ellipsis = font.glyph_advance('…', size);
            let kept = letters.partition_point(|(_, offset)| offset + ellipsis <= room);
            letters.truncate(kept);
            let last = letters.last_mut().map(|(letter, offset)| (*letter = '…', *offset + ellipsis));
            return (letters, last.map_or(0.0, |((), width)| width));
        }
    }
    (letters, width)
}
