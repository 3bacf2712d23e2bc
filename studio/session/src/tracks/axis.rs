//! Which stretch of time a panel shows, and where on it a moment is.

use std::ops::Range;

use backlot_timeline::{FrameRate, Time};

/// Pixels left free at each end when a stretch is fitted.
const MARGIN: f64 = 28.0;
const MOST_PIXELS_A_FRAME: f64 = 160.0;

/// The seconds in view. With none chosen, it follows the cutscene's length.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Zoom(Option<Range<f64>>);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Axis {
    pub left: f32,
    pub right: f32,
    start: f64,
    pub pixels_a_second: f64,
}

impl Zoom {
    pub fn axis(&self, left: f32, right: f32, duration: Time) -> Axis {
        let width = f64::from(right - left).max(4.0 * MARGIN);
        let Range { start, end } = self.0.clone().unwrap_or_else(|| {
            let length = duration.seconds().max(0.01);
            let margin = length * MARGIN / (width - 2.0 * MARGIN);
            -margin..length + margin
        });
        Axis { left, right: left + width as f32, start, pixels_a_second: width / (end - start) }
    }

    pub fn show(&mut self, range: Range<Time>) {
        let margin = ((range.end - range.start).seconds() * 0.1).max(0.1);
        self.0 = Some(range.start.seconds() - margin..range.end.seconds() + margin);
    }

    /// Keeps the view where it is, as while a drag changes the cutscene's length.
    pub fn hold(&mut self, axis: Axis) {
        self.0 = Some(axis.start..axis.start + axis.seconds());
    }

    /// The moment under `x` stays under it.
    pub fn magnify(&mut self, axis: Axis, x: f32, factor: f64, duration: Time, rate: FrameRate) {
        let width = f64::from(axis.right - axis.left);
        let (least, most) = (width / MOST_PIXELS_A_FRAME / rate.fps(), (duration.seconds() * 4.0).max(60.0));
        let seconds = (axis.seconds() / factor).min(most).max(least);
        let start = axis.time(x).seconds() - f64::from(x - axis.left) / width * seconds;
        self.0 = Some(start..start + seconds);
    }

    /// Moves the view later by `pixels`, as far as leaves some of the cutscene in sight.
    pub fn pan(&mut self, axis: Axis, pixels: f32, duration: Time) {
        let (earliest, latest) = ((-axis.seconds() / 2.0).min(axis.start), duration.seconds().max(axis.start));
        let start = (axis.start + f64::from(pixels) / axis.pixels_a_second).clamp(earliest, latest);
        self.0 = Some(start..start + axis.seconds());
    }

    /// Turns the page if `time` is out of view.
    pub fn reveal(&mut self, time: Time) {
        if let Some(range) = self.0.as_mut().filter(|range| !(range.start..=range.end).contains(&time.seconds())) {
            let length = range.end - range.start;
            let start = time.seconds() - length * if time.seconds() < range.start { 0.5 } else { 0.05 };
            let start = start.max(-0.02 * length);
            *range = start..start + length;
        }
    }
}

impl Axis {
    /// Kept near the panel, since a rasteriser loses precision far outside it.
    pub fn x(self, time: Time) -> f32 {
        self.far_x(time).clamp(-1e5, 1e5)
    }

    pub fn far_x(self, time: Time) -> f32 {
        self.left + ((time.seconds() - self.start) * self.pixels_a_second) as f32
    }

    pub fn time(self, x: f32) -> Time {
        Time::from_seconds(self.start + f64::from(x - self.left) / self.pixels_a_second)
    }

    pub fn length(self, pixels: f32) -> Time {
        Time::from_seconds(f64::from(pixels) / self.pixels_a_second)
    }

    /// What is in view, and `pixels` more on each side.
    pub fn range(self, pixels: f32) -> Range<Time> {
        self.time(self.left - pixels)..self.time(self.right + pixels)
    }

    fn seconds(self) -> f64 {
        f64::from(self.right - self.left) / self.pixels_a_second
    }
}
