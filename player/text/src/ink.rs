//! Paints glyphs, their outline and their box.

use cosmic_text::{FontSystem, SwashCache, SwashContent};

use crate::Style;
use crate::layout::{Block, within};

/// Ems that accents and tails may reach beyond their rows.
const OVERHANG: f32 = 0.25;
/// Pixels. The cost of an outline grows with its square.
const WIDEST_OUTLINE: f32 = 24.0;

/// A picture of some text, with the same margin on opposite sides.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lettering {
    pub width: u32,
    pub height: u32,
    /// sRGB with straight alpha, top row first.
    pub rgba: Vec<u8>,
}

pub(crate) fn draw(fonts: &mut FontSystem, cache: &mut SwashCache, block: &Block, style: &Style) -> Lettering {
    if block.size[0] == 0 {
        return Lettering::default();
    }
    let outline = within(style.outline * block.em, 0.0, WIDEST_OUTLINE);
    let padding = if style.background[3] > 0 { within(style.padding * block.em, 0.0, 500.0) } else { 0.0 };
    let padding = [padding, padding / 2.0].map(|pixels| pixels.round() as i32);
    let margin = padding.map(|padding| padding.max((OVERHANG * block.em + outline).ceil() as i32 + 1));
    let [width, height] = [0, 1].map(|axis| block.size[axis] + 2 * margin[axis]);

    let mut letters = vec![[0; 4]; (width * height) as usize];
    for glyph in &block.glyphs {
        let Some(image) = cache.get_image(fonts, glyph.cache_key) else { continue };
        let (left, top) = (margin[0] + glyph.x + image.placement.left, margin[1] + glyph.y - image.placement.top);
        let depth = if image.content == SwashContent::Mask { 1 } else { 4 };
        let rows = image.data.chunks_exact((image.placement.width as usize * depth).max(1));
        for (y, row) in (top..).zip(rows).filter(|(y, _)| (0..height).contains(y)) {
            for (x, texel) in (left..).zip(row.chunks_exact(depth)).filter(|(x, _)| (0..width).contains(x)) {
                let ink = match *texel {
                    [red, green, blue, alpha] => [red, green, blue, alpha],
                    _ => [style.color[0], style.color[1], style.color[2], texel[0]],
                };
                // Coverage adds, so that no seam shows where the letters of a joined script meet.
                let pixel: &mut [u8; 4] = &mut letters[(y * width + x) as usize];
                let alpha = pixel[3].saturating_add(ink[3]);
                *pixel = if ink[3] > 0 { [ink[0], ink[1], ink[2], alpha] } else { *pixel };
            }
        }
    }

    let rim = spread(&letters, width, height, outline);
    let boxed = [0, 1].map(|axis| margin[axis] - padding[axis]..margin[axis] + block.size[axis] + padding[axis]);
    let mut rgba = Vec::with_capacity(letters.len() * 4);
    for (index, (letter, rim)) in (0..).zip(letters.into_iter().zip(rim)) {
        let is_boxed = boxed[0].contains(&(index % width)) && boxed[1].contains(&(index / width));
        let behind = over(style.outline_color, rim, if is_boxed { style.background } else { [0; 4] });
        rgba.extend(over(letter, style.color[3], behind));
    }
    Lettering { width: width as u32, height: height as u32, rgba }
}

/// The coverage of the letters grown by `radius` pixels. A partly covered pixel reaches that much less far.
fn spread(letters: &[[u8; 4]], width: i32, height: i32, radius: f32) -> Vec<u8> {
    let mut rim = vec![0; letters.len()];
    if radius == 0.0 {
        return rim;
    }
    let reach = radius.ceil() as i32;
    let square = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| (x, y)));
    let disc: Vec<_> = square.map(|(x, y)| (x, y, ((radius - (x as f32).hypot(y as f32)) * 255.0) as i32)).collect();
    let coverage = |x: i32, y: i32| match (0..width).contains(&x) && (0..height).contains(&y) {
        true => i32::from(letters[(y * width + x) as usize][3]),
        false => 0,
    };
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).filter(|&(x, y)| coverage(x, y) > 0) {
        let is_inside = [(1, 0), (-1, 0), (0, 1), (0, -1)].iter().all(|(dx, dy)| coverage(x + dx, y + dy) == 255);
        let stamp = if is_inside { &[(0, 0, 255)][..] } else { &disc };
        for &(dx, dy, room) in stamp {
            if (0..width).contains(&(x + dx)) && (0..height).contains(&(y + dy)) {
                let pixel = &mut rim[((y + dy) * width + x + dx) as usize];
                *pixel = (*pixel).max((room + coverage(x, y)).clamp(0, 255) as u8);
            }
        }
    }
    rim
}

/// `top`, with its alpha scaled by `coverage`, laid over `under`.
fn over(top: [u8; 4], coverage: u8, under: [u8; 4]) -> [u8; 4] {
    if top[3] == 0 || coverage == 0 {
        return under;
    }
    let above = f32::from(top[3]) * f32::from(coverage) / (255.0 * 255.0);
    let below = f32::from(under[3]) / 255.0 * (1.0 - above);
    let mix = |channel: usize| (f32::from(top[channel]) * above + f32::from(under[channel]) * below) / (above + below);
    [mix(0), mix(1), mix(2), (above + below) * 255.0].map(|value| value.round() as u8)
}
