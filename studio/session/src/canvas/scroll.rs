//! A column of things that is taller than its place.

use std::ops::Range;

use super::{Button, Drawing, Motion, Pointer, Rect, palette};

const PIXELS_A_NOTCH: f32 = 60.0;
const BAR_WIDTH: f32 = 8.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Scroll {
    offset: f32,
    /// As last fitted.
    place: Rect,
    height: f32,
    /// While the thumb is dragged, how far down it it is held.
    held: Option<f32>,
    wanted: Option<(f32, f32)>,
}

impl Scroll {
    /// Says where the column shows and how tall it is. Returns where its top is.
    pub fn fit(&mut self, place: Rect, height: f32) -> f32 {
        (self.place, self.height) = (place, height);
        if let Some((top, bottom)) = self.wanted.take() {
            self.offset = self.offset.max(bottom - place.height()).min(top);
        }
        self.offset = self.offset.min(height - place.height()).max(0.0);
        place.min.y - self.offset.round()
    }

    /// Fits rows of one height, and gives those that show with their places.
    pub fn rows(&mut self, place: Rect, count: usize, height: f32) -> impl Iterator<Item = (usize, Rect)> + use<> {
        let top = self.fit(place, count as f32 * height);
        let shown = (self.offset / height) as usize..count.min(((self.offset + place.height()) / height) as usize + 1);
        let width = place.width() - if self.thumb().is_some() { BAR_WIDTH } else { 0.0 };
        shown.map(move |index| (index, Rect::new(place.min.x, top + index as f32 * height, width, height)))
    }

    /// Brings a stretch of the column into view when it is next fitted.
    pub fn reveal(&mut self, stretch: Range<f32>) {
        self.wanted = Some((stretch.start, stretch.end));
    }

    pub fn reveal_row(&mut self, index: usize, height: f32) {
        self.reveal(index as f32 * height..(index + 1) as f32 * height);
    }

    pub fn draw(&self, drawing: &mut Drawing) {
        if let Some(thumb) = self.thumb() {
            drawing.rounded(
                thumb.inset(2.0, 2.0),
                2.0,
                if self.held.is_some() { palette::DIM } else { palette::DISABLED },
            );
        }
    }

    /// Takes the wheel and drags of the bar, and says whether it took this.
    pub fn pointer(&mut self, pointer: &Pointer) -> bool {
        let (Some(thumb), at) = (self.thumb(), pointer.position) else { return false };
        match pointer.motion {
            Motion::Wheel(notches) => self.offset -= notches.y * PIXELS_A_NOTCH,
            Motion::Press { button: Button::Left, .. } if self.place.contains(at) && at.x >= thumb.min.x => {
                self.held = Some(if thumb.contains(at) { at.y - thumb.min.y } else { thumb.height() / 2.0 });
            }
            Motion::Release(_) | Motion::Cancel => return self.held.take().is_some(),
            _ if self.held.is_none() => return false,
            _ => {}
        }
        if let Some(held) = self.held {
            let share = (at.y - held - self.place.min.y) / (self.place.height() - thumb.height()).max(1.0);
            self.offset = share * (self.height - self.place.height());
        }
        true
    }

    fn thumb(&self) -> Option<Rect> {
        let (room, hidden) = (self.place.height(), self.height - self.place.height());
        let length = (room * room / self.height).max(24.0);
        let top = self.place.min.y + (room - length) * self.offset / hidden;
        (hidden > 0.0).then(|| Rect::new(self.place.max.x - BAR_WIDTH, top, BAR_WIDTH, length))
    }
}
