//! Choosing a colour, with the scene following as it is chosen.

use backlot_authoring::{Address, Value};
use glam::{Vec2, Vec3, vec2};

use super::writing;
use crate::canvas::{Color, Drawing, Motion, Pointer, Rect, palette};
use crate::dialogs::{Dialog, Then, on};
use crate::places::rounded;
use crate::{Command, Outcome, Session};

const SLIDERS: [&str; 3] = ["Hue", "Saturation", "Brightness"];
/// Kelvin, and how a black body of that heat looks beside daylight.
const TEMPERATURES: [(&str, u32); 7] = [
    ("Candle, 1900 K", 0xff8a1e),
    ("Tungsten, 2800 K", 0xffb261),
    ("Sunset, 3500 K", 0xffc68a),
    ("Morning, 4500 K", 0xffdcbb),
    ("Daylight, 6500 K", 0xffffff),
    ("Shade, 8000 K", 0xe0e8ff),
    ("Blue sky, 12000 K", 0xbfd3ff),
];

fn color_of(encoded: Vec3) -> Color {
    let [red, green, blue] = (encoded * 255.0).round().to_array().map(|channel| channel as u8);
    Color([red, green, blue, 255])
}

/// From hue, saturation and value, each from 0 to 1.
fn from_hsv(hsv: Vec3) -> Vec3 {
    let pure = Vec3::new(0.0, 4.0, 2.0).map(|shift| (((hsv.x * 6.0 + shift) % 6.0 - 3.0).abs() - 1.0).clamp(0.0, 1.0));
    Vec3::ONE.lerp(pure, hsv.y) * hsv.z
}

fn to_hsv(rgb: Vec3) -> Vec3 {
    let (most, top) = (rgb.max_element(), rgb.max_position());
    let range = (most - rgb.min_element()).max(1e-6);
    let sixths = 2.0 * top as f32 + (rgb[(top + 1) % 3] - rgb[(top + 2) % 3]) / range;
    Vec3::new((sixths / 6.0).rem_euclid(1.0), range / most.max(1e-3), most)
}

/// The colour at the playhead in sRGB, and the factor by which it is brighter than a screen can show.
fn read(session: &Session, address: &Address) -> (Vec3, f32) {
    let seconds = session.keying().time_of(session.document(), address).seconds();
    let linear = session.document().vector_curve(address).map_or(Vec3::ONE, |curve| curve.sample(seconds));
    let gain = linear.max_element().max(1.0);
    ((linear / gain).map(palette::to_srgb), gain)
}

pub(super) fn shown(session: &Session, address: &Address) -> Color {
    color_of(read(session, address).0)
}

pub(super) fn choose(session: &mut Session, address: &Address) -> Outcome {
    let (rgb, gain) = read(session, address);
    session.open(Mixer { address: address.clone(), hsv: to_hsv(rgb), gain, tracks: Default::default(), held: None });
    Ok(())
}

struct Mixer {
    address: Address,
    hsv: Vec3,
    gain: f32,
    /// As last drawn.
    tracks: [Rect; 3],
    held: Option<usize>,
}

impl Mixer {
    fn show(&self, session: &mut Session) -> Outcome<Then> {
        let (rgb, Color([red, green, blue, _])) = (from_hsv(self.hsv), color_of(from_hsv(self.hsv)));
        let hex = || Value::from(format!("#{red:02x}{green:02x}{blue:02x}"));
        let value = if self.gain > 1.0 { rounded(rgb.map(palette::to_linear) * self.gain) } else { hex() };
        writing::preview(session, &self.address, |_| value.clone()).map(|()| Then::Stay)
    }
}

impl Dialog for Mixer {
    fn title(&self) -> &str {
        "Colour"
    }

    fn size(&self) -> Vec2 {
        vec2(330.0, 132.0)
    }

    fn is_aside(&self) -> bool {
        true
    }

    fn draw(&mut self, _: &Session, drawing: &mut Drawing, mut body: Rect) {
        for (axis, name) in SLIDERS.into_iter().enumerate() {
            let mut track = body.cut_top(30.0).inset(0.0, 6.0);
            drawing.text(track.cut_left(80.0), name, palette::DIM);
            for step in 0..track.width() as usize / 2 {
                let mut hsv = if axis == 0 { Vec3::ONE } else { self.hsv };
                hsv[axis] = step as f32 * 2.0 / track.width();
                drawing.rect(
                    Rect::new(track.min.x + step as f32 * 2.0, track.min.y, 2.0, track.height()),
                    color_of(from_hsv(hsv)),
                );
            }
            let knob =
                Rect::around(vec2(track.min.x + self.hsv[axis] * track.width(), track.center().y), vec2(8.0, 24.0));
            drawing.rounded(knob, 3.0, palette::SEAM);
            drawing.rounded(knob.inset(2.0, 2.0), 2.0, palette::BRIGHT);
            self.tracks[axis] = track;
        }
        let mut row = body.cut_top(36.0).inset(0.0, 5.0);
        drawing.rounded(row.cut_left(80.0).cut_left(64.0), 4.0, color_of(from_hsv(self.hsv)));
        let width = row.width() / TEMPERATURES.len() as f32;
        for (name, rgb) in TEMPERATURES {
            let (rect, Color([red, green, blue, _])) = (row.cut_left(width).inset(2.0, 2.0), Color::hex(rgb));
            drawing.rounded(rect, 3.0, Color::hex(rgb));
            drawing.button(
                rect,
                name,
                on(move |mixer: &mut Self, session| {
                    mixer.hsv = to_hsv(Vec3::from_array([red, green, blue].map(f32::from)) / 255.0);
                    mixer.show(session)
                }),
            );
        }
    }

    fn answers(&self) -> Vec<(String, Command)> {
        let keep = |mixer: &mut Self, session: &mut Session| {
            session.commit(&writing::label(&mixer.address));
            Ok(Then::Close)
        };
        vec![("OK".into(), on(keep))]
    }

    fn pointer(&mut self, pointer: &Pointer) -> Option<Command> {
        match pointer.motion {
            Motion::Press { .. } => {
                self.held = self.tracks.iter().position(|track| track.inset(-6.0, -6.0).contains(pointer.position))
            }
            Motion::Release(_) | Motion::Cancel => self.held = None,
            _ => {}
        }
        let (axis, track) = self.held.map(|axis| (axis, self.tracks[axis]))?;
        self.hsv[axis] = ((pointer.position.x - track.min.x) / track.width()).clamp(0.0, 1.0);
        Some(on(|mixer: &mut Self, session| mixer.show(session)))
    }
}
