//! The 255 colours of a GIF's frame. One palette serves until the picture outgrows it, so that still areas do not flicker.

/// The index that leaves a pixel as the frame before had it.
pub(super) const UNCHANGED: u8 = 255;
/// About how many pixels a palette is chosen and judged by.
const SAMPLE: usize = 30_000;
/// Code values from the darkest step of the dither to the brightest.
const DITHER: i32 = 8;
const BAYER: [[i32; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

type Color = [u8; 3];

pub(super) struct Palette {
    colors: Vec<Color>,
    /// By the top six bits of each channel; `UNCHANGED` until it is first asked for.
    nearest: Vec<u8>,
    /// The error on the picture that it was chosen for.
    first_error: f32,
}

/// Pixels that will share a colour.
struct Cluster {
    members: Vec<Color>,
    mean: [f32; 3],
    /// The channel in which they differ most, and the sum of their squared differences in it.
    widest: (usize, f32),
}

impl Cluster {
    fn of(members: Vec<Color>) -> Self {
        let values = |channel: usize| members.iter().map(move |color| f32::from(color[channel]));
        let mean = [0, 1, 2].map(|channel| values(channel).sum::<f32>() / members.len() as f32);
        let spreads =
            (0..3).map(|channel| (channel, values(channel).map(|value| (value - mean[channel]).powi(2)).sum()));
        let widest = spreads.fold(
            (0, 0.0),
            |widest: (usize, f32), other: (usize, f32)| if other.1 > widest.1 { other } else { widest },
        );
        Self { members, mean, widest }
    }
}

/// An odd stride, which is unlikely to keep to a few columns.
fn sample(pixels: &[Color]) -> impl ExactSizeIterator<Item = Color> {
    pixels.iter().copied().step_by((pixels.len() / SAMPLE) | 1)
}

fn distance(a: Color, b: Color) -> u32 {
    (0..3).map(|channel| u32::from(a[channel].abs_diff(b[channel])).pow(2)).sum()
}

impl Palette {
    /// Splits the cluster with the most error at its mean, until there are enough.
    pub(super) fn choose(pixels: &[Color]) -> Self {
        let mut clusters = vec![Cluster::of(sample(pixels).collect())];
        while clusters.len() < usize::from(UNCHANGED) {
            let Some(Cluster { members, mean, widest: (channel, _) }) = clusters.pop_if(|worst| worst.widest.1 >= 0.5)
            else {
                break;
            };
            let (low, high) = members.into_iter().partition(|color| f32::from(color[channel]) < mean[channel]);
            clusters.extend([low, high].map(Cluster::of));
            clusters.sort_by(|a, b| a.widest.1.total_cmp(&b.widest.1));
        }
        let colors = clusters.iter().map(|cluster| cluster.mean.map(|value| value.round() as u8)).collect();
        let mut palette = Self { colors, nearest: vec![UNCHANGED; 1 << 18], first_error: 0.0 };
        palette.first_error = palette.error(pixels);
        palette
    }

    pub(super) fn suits(&mut self, pixels: &[Color]) -> bool {
        self.error(pixels) <= 1.3 * self.first_error + 1.0
    }

    /// The mean squared distance from a pixel to its colour.
    fn error(&mut self, pixels: &[Color]) -> f32 {
        let miss = |pixel| {
            let index = self.index_of(pixel);
            distance(pixel, self.colors[usize::from(index)]) as f32
        };
        sample(pixels).map(miss).sum::<f32>() / sample(pixels).len() as f32
    }

    fn index_of(&mut self, color: Color) -> u8 {
        let cell = color.iter().fold(0, |cell, &value| cell << 6 | usize::from(value >> 2));
        if self.nearest[cell] == UNCHANGED {
            let middle = color.map(|value| value & !3 | 2);
            let nearest = (0..self.colors.len()).min_by_key(|&index| distance(middle, self.colors[index]));
            self.nearest[cell] = nearest.unwrap_or(0) as u8;
        }
        self.nearest[cell]
    }

    /// An ordered dither is the same in every frame, where diffused error would crawl.
    pub(super) fn dither(&mut self, pixels: &[Color], width: usize) -> impl Iterator<Item = u8> {
        pixels.iter().enumerate().map(move |(at, pixel)| {
            let nudge = (2 * BAYER[at / width % 4][at % width % 4] - 15) * DITHER / 30;
            self.index_of(pixel.map(|value| (i32::from(value) + nudge).clamp(0, 255) as u8))
        })
    }

    /// All 256 entries, as the file holds them.
    pub(super) fn table(&self) -> Vec<u8> {
        let mut table = self.colors.concat();
        table.resize(256 * 3, 0);
        table
    }
}
