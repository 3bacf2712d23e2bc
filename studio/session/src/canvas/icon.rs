//! Line drawings on a grid of 16 by 16.

use glam::{Vec2, vec2};

use super::{Color, Drawing};

/// Strokes parted by `;`, each a letter and its numbers: `l` an open line, `o` a closed one and `f` a filled convex
/// polygon, all through `x y` pairs; `c` a circle and `d` a disc, as `x y radius`; `a` an arc, as `x y radius from to`
/// in degrees clockwise from the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Icon(pub &'static str);

impl Icon {
    pub const SIZE: f32 = 16.0;

    pub fn draw(self, drawing: &mut Drawing, center: Vec2, size: f32, color: Color) {
        let scale = size / Self::SIZE;
        let (place, width) = (|x: f32, y: f32| center + (vec2(x, y) - 8.0) * scale, 1.2 * scale.sqrt());
        for stroke in self.0.split(';') {
            let mut words = stroke.split_whitespace();
            let kind = words.next();
            let numbers: Vec<f32> = words.filter_map(|word| word.parse().ok()).collect();
            let points = numbers.chunks_exact(2).map(|pair| place(pair[0], pair[1]));
            match (kind, &numbers[..]) {
                (Some("c"), &[x, y, radius]) => drawing.ring(place(x, y), radius * scale, width, color),
                (Some("d"), &[x, y, radius]) => drawing.disc(place(x, y), radius * scale, color),
                (Some("a"), &[x, y, radius, from, to]) => {
                    let turn = |step: u8| Vec2::from_angle((from + (to - from) * f32::from(step) / 14.0).to_radians());
                    drawing.line((0..=14).map(|step| place(x, y) + turn(step) * radius * scale), width, color);
                }
                (Some("f"), _) => drawing.polygon(points, color),
                (Some("o"), _) => drawing.closed_line(points, width, color),
                _ => drawing.line(points, width, color),
            }
        }
    }
}

/// The icon of the things in a top-level table, such as `"cameras"`.
pub fn of_table(table: &str) -> Icon {
    match table {
        "actors" | "extras" => ACTOR,
        "sets" => SET,
        "cameras" => CAMERA,
        "shots" => SHOT,
        "cutscenes" => FILM,
        "lights" => LIGHT,
        "mirrors" => MIRROR,
        "water" => WATER,
        "portals" => PORTAL,
        "worlds" => WORLD,
        "sounds" | "buses" => SOUND,
        "lines" | "languages" | "subtitles" => SPEECH,
        "clouds" => CLOUD,
        "fog" => FOG,
        "stars" | "particles" => SPARKLE,
        "decals" => DECAL,
        "events" => EVENT,
        "markers" => MARKER,
        "triggers" => TRIGGER,
        "holds" => PAUSE,
        "values" => CURVE,
        "playback" => PLAY,
        "sky" => SKY,
        "look" | "effects" => LOOK,
        "titles" => TITLE,
        _ => SLIDERS,
    }
}

pub const ACTOR: Icon = Icon("c 8 4.5 2.5; a 8 14.5 5.5 180 360; l 2.5 14.5 13.5 14.5");
pub const SET: Icon = Icon("o 8 1.5 14 4.5 14 11.5 8 14.5 2 11.5 2 4.5; l 2 4.5 8 7.5 14 4.5; l 8 7.5 8 14.5");
pub const TRIGGER: Icon = Icon("l 6 5 6 2.5 14 2.5 14 13.5 6 13.5 6 11; l 1.5 8 10.5 8; l 8.3 5.7 10.6 8 8.3 10.3");
pub const MIRROR: Icon = Icon("o 3.5 1.5 12.5 1.5 12.5 14.5 3.5 14.5; l 6 7.5 9 4.5; l 6 11.5 10 7.5");
pub const WATER: Icon = Icon("a 4.5 4 3.5 20 160; a 11.5 4 3.5 20 160; a 4.5 9 3.5 20 160; a 11.5 9 3.5 20 160");
pub const PORTAL: Icon = Icon("c 8 8 6.5; a 8 8 3.5 200 470; d 8 8 1");
pub const WORLD: Icon = Icon("c 6 8 4.5; c 10 8 4.5");
pub const CAMERA: Icon = Icon("o 1.5 4.5 10.5 4.5 10.5 12.5 1.5 12.5; l 10.5 7.5 14.5 5 14.5 12 10.5 9.5");
pub const LIGHT: Icon = Icon("a 8 6 4.5 120 420; l 5.8 10 5.8 12 10.2 12 10.2 10; l 6.5 14.5 9.5 14.5");
pub const SHOT: Icon =
    Icon("o 1.5 2.5 14.5 2.5 14.5 13.5 1.5 13.5; l 1.5 6.5 14.5 6.5; l 4.5 6.5 7 2.5; l 9 6.5 11.5 2.5");
pub const FILM: Icon = Icon(
    "o 1.5 2.5 14.5 2.5 14.5 13.5 1.5 13.5; l 4.5 2.5 4.5 13.5; l 11.5 2.5 11.5 13.5; l 1.5 8 4.5 8; l 11.5 8 14.5 8",
);
pub const SPEECH: Icon = Icon("o 2 2.5 14 2.5 14 11 7.5 11 4.5 14 4.5 11 2 11; l 5 5.5 11 5.5; l 5 8 9 8");
pub const LINK: Icon = Icon("c 8 3.2 1.7; l 8 5 8 14; l 5.5 7 10.5 7; a 8 8.5 5.5 10 170");
pub const SOUND: Icon = Icon("o 1.5 6 4.5 6 8 3 8 13 4.5 10 1.5 10; a 8 8 3.2 -45 45; a 8 8 6 -45 45");
pub const EVENT: Icon = Icon("o 9 1.5 3 9 7.5 9 7 14.5 13 7 8.5 7");
pub const MARKER: Icon = Icon("o 4.5 2.5 11.5 2.5 11.5 9.5 8 13.5 4.5 9.5");
pub const CLOUD: Icon = Icon("a 4.5 9.5 3 90 275; a 8.3 7 3.7 190 355; a 11.8 9.7 2.8 275 450; l 4.5 12.5 11.8 12.5");
pub const FOG: Icon = Icon("l 4 4.5 12 4.5; l 1.5 8 10 8; l 12.5 8 14.5 8; l 1.5 11.5 3.5 11.5; l 6 11.5 14.5 11.5");
pub const SPARKLE: Icon = Icon("o 7 3 8.4 7.6 13 9 8.4 10.4 7 15 5.6 10.4 1 9 5.6 7.6; d 12.5 3.5 1.2");
pub const DECAL: Icon = Icon("o 2.5 2.5 13.5 2.5 13.5 9 9 13.5 2.5 13.5; l 13.5 9 9 9 9 13.5");
pub const SKY: Icon = Icon("a 8 11.5 4 180 360; l 1 11.5 15 11.5; l 8 3 8 5; l 2.5 5.5 4 7; l 13.5 5.5 12 7");
pub const LOOK: Icon = Icon("c 8 8 6; f 8 2 11 2.8 13.2 5 14 8 13.2 11 11 13.2 8 14");
pub const TITLE: Icon = Icon("l 3 5.5 3 3 13 3 13 5.5; l 8 3 8 13; l 5.5 13 10.5 13");
pub const CLIP: Icon = Icon("o 1.5 3.5 14.5 3.5 14.5 12.5 1.5 12.5; f 6.5 5.5 10.5 8 6.5 10.5");
pub const CURVE: Icon = Icon("l 1.5 13 4 12.6 6.2 11 8 8 9.8 5 12 3.4 14.5 3; d 8 8 1.8");
pub const TRACKS: Icon = Icon("f 1 3 9 3 9 5 1 5; f 5 7 15 7 15 9 5 9; f 3 11 11 11 11 13 3 13");
pub const SLIDERS: Icon = Icon("l 2 4.5 14 4.5; l 2 11.5 14 11.5; d 5.5 4.5 2.2; d 10.5 11.5 2.2");
pub const LIST: Icon = Icon("l 6 3.5 14 3.5; l 6 8 14 8; l 6 12.5 14 12.5; d 3 3.5 1; d 3 8 1; d 3 12.5 1");

pub const PLAY: Icon = Icon("f 4.5 2.5 13.5 8 4.5 13.5");
pub const PLAY_BACKWARD: Icon = Icon("f 11.5 2.5 2.5 8 11.5 13.5");
pub const PAUSE: Icon = Icon("f 4 3 7 3 7 13 4 13; f 9 3 12 3 12 13 9 13");
pub const TO_START: Icon = Icon("f 3 3 5 3 5 13 3 13; f 13 3 13 13 5.5 8");
pub const TO_END: Icon = Icon("f 11 3 13 3 13 13 11 13; f 3 3 3 13 10.5 8");
pub const STEP_BACK: Icon = Icon("f 10 4 12 4 12 12 10 12; f 8.5 4 8.5 12 3 8");
pub const STEP_ON: Icon = Icon("f 4 4 6 4 6 12 4 12; f 7.5 4 7.5 12 13 8");
pub const RECORD: Icon = Icon("d 8 8 4.5");
pub const KEY: Icon = Icon("f 8 3 13 8 8 13 3 8");
pub const KEY_OUTLINE: Icon = Icon("o 8 3.5 12.5 8 8 12.5 3.5 8");
pub const AUTO_KEY: Icon = Icon("c 8 8 6.3; f 8 4.5 11.5 8 8 11.5 4.5 8");

pub const PLUS: Icon = Icon("l 8 3 8 13; l 3 8 13 8");
pub const CLOSE: Icon = Icon("l 4.5 4.5 11.5 11.5; l 11.5 4.5 4.5 11.5");
pub const CHECK: Icon = Icon("l 3.5 8.5 6.5 11.5 12.5 4.5");
pub const OPENED: Icon = Icon("l 4.5 6.5 8 10 11.5 6.5");
pub const FOLDED: Icon = Icon("l 6.5 4.5 10 8 6.5 11.5");
pub const UP: Icon = Icon("l 8 13 8 3; l 4 7 8 3 12 7");
pub const MORE: Icon = Icon("d 8 3.5 1.2; d 8 8 1.2; d 8 12.5 1.2");
pub const SEARCH: Icon = Icon("c 7 7 4.2; l 10 10 14 14");
pub const TRASH: Icon = Icon("l 2.5 4.5 13.5 4.5; l 4 4.5 4.8 13.5 11.2 13.5 12 4.5; l 6 4.5 6.5 2.5 9.5 2.5 10 4.5");
pub const UNDO: Icon = Icon("l 5.5 3 2.5 6 5.5 9; l 2.5 6 9.5 6; a 9.5 9.5 3.5 -90 90; l 9.5 13 6 13");
pub const REDO: Icon = Icon("l 10.5 3 13.5 6 10.5 9; l 13.5 6 6.5 6; a 6.5 9.5 3.5 270 90; l 6.5 13 10 13");
pub const FILE: Icon = Icon("o 3.5 1.5 9.5 1.5 12.5 4.5 12.5 14.5 3.5 14.5; l 9.5 1.5 9.5 4.5 12.5 4.5");
pub const FOLDER: Icon = Icon("o 1.5 3.5 6 3.5 7.5 5.5 14.5 5.5 14.5 13.5 1.5 13.5");
pub const SAVE: Icon = Icon(
    "o 2.5 2.5 11 2.5 13.5 5 13.5 13.5 2.5 13.5; l 5.5 2.5 5.5 5.5 9.5 5.5; l 5.5 13.5 5.5 9.5 10.5 9.5 10.5 13.5",
);
pub const EXPORT: Icon = Icon("l 2.5 9 2.5 13.5 13.5 13.5 13.5 9; l 8 10.5 8 2; l 4.8 5.2 8 2 11.2 5.2");
pub const EYE: Icon = Icon("a 8 12 7.8 211 329; a 8 4 7.8 31 149; d 8 8 2");
pub const ERROR: Icon = Icon("c 8 8 6; l 5.8 5.8 10.2 10.2; l 10.2 5.8 5.8 10.2");
pub const WARNING: Icon = Icon("o 8 2 14.5 13.5 1.5 13.5; l 8 6 8 9.6; d 8 11.4 0.8");
