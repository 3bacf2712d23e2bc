//! A fyrox-ui interface that shows layers of shapes, and repaints only those that changed.

use std::sync::Arc;
use std::time::Duration;

use backlot_session::canvas::{Cursor, Field, Layer, Motion, Rect, Shape};
use fyrox::core::algebra::Vector2;
use fyrox::core::pool::Handle;
use fyrox::event::WindowEvent;
use fyrox::gui::UserInterface;
use glam::Vec2;

use super::canvas::{Canvas, Contents};
use super::field::TextField;
use super::input::{Devices, icon_of};
use super::painter::Painter;
use super::{Input, Pictures};
use crate::failure::Failure;
use crate::graphics::{Graphics, Offscreen};

/// What a text field leaves to its owner.
const FIELD_KEYS: [&str; 7] = ["Enter", "Escape", "Tab", "Up", "Down", "PageUp", "PageDown"];

pub struct Interface {
    pub pictures: Pictures,
    ui: UserInterface,
    painter: Painter,
    /// Bottom first, each with the pixels that it covers.
    canvases: Vec<(Handle<Canvas>, Rect)>,
    field: Option<TextField>,
    devices: Devices,
    /// The last picture, since the window's own buffer is not kept between frames.
    screen: Option<Offscreen>,
    damage: Vec<Rect>,
    scale: f32,
    cursor: Cursor,
}

impl Interface {
    pub fn new(graphics: &Graphics) -> Result<Self, Failure> {
        Ok(Self {
            pictures: Pictures::default(),
            ui: UserInterface::new(graphics.size().as_vec2().into()),
            painter: Painter::new(&*graphics.server)?,
            canvases: Vec::new(),
            field: None,
            devices: Devices::default(),
            screen: None,
            damage: Vec::new(),
            scale: graphics.window.scale_factor() as f32,
            cursor: Cursor::default(),
        })
    }

    /// Follows the window's size and its screen's density, times `zoom`. Returns the size that layers should fill.
    pub fn fit(&mut self, graphics: &Graphics, zoom: f32) -> Vec2 {
        self.scale = graphics.window.scale_factor() as f32 * zoom;
        self.ui.set_screen_size(graphics.size().as_vec2().into());
        graphics.size().as_vec2() / self.scale
    }

    /// Pixels to one of a layer's units.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// What the event means to the layers' owner. While there is a text field, it keeps the keys that edit text.
    pub fn event(&mut self, event: &WindowEvent) -> Option<Input> {
        let was_dragging = self.devices.is_dragging();
        let input = self.devices.read(event, self.scale);
        let is_for_field = self.field.as_ref().is_some_and(|field| match &input {
            Some(Input::Key { chord, .. }) => !FIELD_KEYS.contains(&chord.key.as_str()),
            Some(Input::Pointer(_)) if was_dragging => self.ui.captured_node().is_some(),
            Some(Input::Pointer(pointer)) => {
                matches!(pointer.motion, Motion::Press { .. }) && field.area.contains(pointer.position * self.scale)
            }
            _ => matches!(event, WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if event.text.is_some()),
        });
        let is_state = matches!(event, WindowEvent::ModifiersChanged(_) | WindowEvent::CursorMoved { .. });
        if let Some(event) = fyrox::utils::translate_event(event).filter(|_| is_for_field || is_state) {
            self.ui.process_os_event(&event);
            while self.ui.poll_message().is_some() {}
        }
        let Some(field) = self.field.as_mut().filter(|_| is_for_field) else { return input };
        let text = field.text(&self.ui);
        super::fonts::cover(&text);
        self.ui.update_layout(self.ui.screen_size());
        self.damage.push(field.area);
        (std::mem::replace(&mut field.field.text, text.clone()) != text).then_some(Input::Typed(text))
    }

    /// Says that events have been kept waiting for this long.
    pub fn was_busy(&mut self, time: Duration) {
        self.devices.discount(time);
    }

    /// Bottom first. Together they must cover the window.
    pub fn show(&mut self, layers: &[Layer]) {
        for &(canvas, area) in self.canvases.iter().skip(layers.len()) {
            self.ui.send(canvas, fyrox::gui::widget::WidgetMessage::Remove);
            self.damage.push(area);
        }
        while self.ui.poll_message().is_some() {}
        self.canvases.resize_with(layers.len(), || (Canvas::add(&mut self.ui), Rect::default()));
        for (layer, (canvas, shown)) in layers.iter().zip(&mut self.canvases) {
            let (canvas, area) = (&mut self.ui[*canvas], in_pixels(layer.rect, self.scale));
            let origin = (layer.origin * self.scale).round() - area.min;
            let Contents { shapes, scale, .. } = &canvas.contents;
            let is_same = Arc::ptr_eq(shapes, &layer.shapes) || **shapes == *layer.shapes;
            if !is_same || (area, origin, self.scale) != (*shown, canvas.contents.origin, *scale) {
                canvas.set_desired_local_position(Vector2::new(area.min.x, area.min.y));
                canvas.set_width(area.width()).set_height(area.height()).invalidate_layout();
                canvas.invalidate_visual();
                self.damage.extend([std::mem::replace(shown, area), area]);
                let pictures =
                    pictures_in(&layer.shapes).filter_map(|number| Some((number, self.pictures.name_of(number)?)));
                canvas.contents =
                    Contents { shapes: layer.shapes.clone(), origin, scale: self.scale, pictures: pictures.collect() };
            }
        }
    }

    /// Opens, moves or closes the text field.
    pub fn show_field(&mut self, wanted: Option<Field>) {
        let area = wanted.as_ref().map(|wanted| in_pixels(wanted.rect.inset(2.0, 2.0), self.scale));
        if self.field.as_ref().map(|open| (&open.field.text, open.area))
            != wanted.as_ref().map(|wanted| &wanted.text).zip(area)
        {
            if let Some(open) = self.field.take() {
                self.damage.push(open.area);
                open.close(&mut self.ui);
            }
            self.damage.extend(area);
            self.field = wanted.zip(area).map(|(wanted, area)| TextField::open(&mut self.ui, wanted, area, self.scale));
        }
    }

    pub fn show_cursor(&mut self, graphics: &Graphics, cursor: Cursor) {
        if std::mem::replace(&mut self.cursor, cursor) != cursor {
            graphics.window.set_cursor(icon_of(cursor));
        }
    }

    /// Whether [`Self::draw`] would show anything new.
    pub fn is_stale(&self) -> bool {
        !self.damage.is_empty() || !self.pictures.changed.is_empty()
    }

    /// Fills the window's back buffer.
    pub fn draw(&mut self, graphics: &Graphics) -> Result<(), Failure> {
        let size = graphics.size();
        self.show_new_pictures();
        let screen = match self.screen.take().filter(|screen| screen.size == size) {
            Some(screen) => screen,
            None => {
                self.damage = vec![Rect::of_size(size.as_vec2())];
                Offscreen::new(&*graphics.server, size)?
            }
        };
        let damage = without_overlaps(std::mem::take(&mut self.damage));
        if !damage.is_empty() {
            // No time passes, so the caret does not blink and an idle window stays asleep.
            self.ui.update(size.as_vec2().into(), 0.0, &Default::default());
            self.painter.paint(&*graphics.server, &self.ui.drawing_context, &self.pictures, &screen, &damage)?;
        }
        let (width, height, window) = (size.x as i32, size.y as i32, graphics.server.back_buffer());
        // Clearing nothing lifts the last scissor, which would cut the copy.
        window.clear(screen.viewport(), None, None, None);
        screen.buffer.blit_to(&window, 0, 0, width, height, 0, 0, width, height, true, false, false);
        self.screen = Some(screen);
        Ok(())
    }

    fn show_new_pictures(&mut self) {
        let changed = std::mem::take(&mut self.pictures.changed);
        for &(canvas, area) in self.canvases.iter().filter(|_| !changed.is_empty()) {
            let canvas = &mut self.ui[canvas];
            for number in pictures_in(&canvas.contents.shapes.clone()).filter(|number| changed.contains(number)) {
                self.damage.push(area);
                if let Some(name) = self.pictures.name_of(number)
                    && canvas.contents.pictures.insert(number, name).is_none()
                {
                    canvas.invalidate_visual();
                }
            }
        }
    }
}

fn in_pixels(rect: Rect, scale: f32) -> Rect {
    Rect { min: (rect.min * scale).round(), max: (rect.max * scale).round() }
}

fn pictures_in(shapes: &[Shape]) -> impl Iterator<Item = u64> {
    shapes.iter().filter_map(|shape| if let Shape::Picture { picture, .. } = shape { Some(*picture) } else { None })
}

/// Rectangles that overlap give way to one around both.
fn without_overlaps(mut rects: Vec<Rect>) -> Vec<Rect> {
    let mut apart = Vec::<Rect>::new();
    while let Some(rect) = rects.pop() {
        match apart.iter().position(|other| !other.intersection(rect).is_empty()) {
            Some(index) => {
                let other = apart.swap_remove(index);
                rects.push(Rect { min: rect.min.min(other.min), max: rect.max.max(other.max) });
            }
            None if rect.is_empty() => {}
            None => apart.push(rect),
        }
    }
    apart
}
