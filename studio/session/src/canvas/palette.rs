//! Every colour of the interface.

pub(crate) use backlot_assets::{linear_to_srgb as to_srgb, srgb_to_linear as to_linear};

/// sRGB and opacity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Color(pub [u8; 4]);

impl Color {
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue, 255])
    }

    /// With this opacity, from 0 to 1.
    pub const fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, _] = self.0;
        Self([red, green, blue, (opacity * 255.0) as u8])
    }

    /// From this colour at 0 to `other` at 1.
    pub fn mix(self, other: Self, share: f32) -> Self {
        let channel = |at: usize| f32::from(self.0[at]) * (1.0 - share) + f32::from(other.0[at]) * share;
        Self(std::array::from_fn(|at| channel(at).round() as u8))
    }
}

/// Between panels, and the lines that divide one.
pub const SEAM: Color = Color::hex(0x111215);
/// Fields, and wells such as the timeline's lanes.
pub const WELL: Color = Color::hex(0x191a1e);
pub const PANEL: Color = Color::hex(0x212328);
/// Toolbars, headings and menus.
pub const BAR: Color = Color::hex(0x292b31);
pub const CONTROL: Color = Color::hex(0x363941);
/// Grid lines and outlines.
pub const LINE: Color = Color::hex(0x3d414a);
/// Laid over what the pointer is on.
pub const HOVER: Color = Color::hex(0xffffff).faded(0.07);

pub const BRIGHT: Color = Color::hex(0xf4f5f7);
pub const TEXT: Color = Color::hex(0xcfd2d8);
pub const DIM: Color = Color::hex(0x9197a2);
pub const DISABLED: Color = Color::hex(0x5d626c);

pub const ACCENT: Color = Color::hex(0x5b9df0);
/// Behind the button that Enter presses.
pub const PRIMARY: Color = Color::hex(0x3572c4);
/// Behind a selected row or a tool that is on.
pub const SELECTED: Color = Color::hex(0x2d4566);
pub const KEY: Color = Color::hex(0xf0b84f);
pub const PLAYHEAD: Color = Color::hex(0xf0655b);
pub const ERROR: Color = Color::hex(0xf0756b);
pub const WARNING: Color = Color::hex(0xe8b655);

/// X, Y and Z.
pub const AXES: [Color; 3] = [Color::hex(0xe8676b), Color::hex(0x86c96b), Color::hex(0x5f9bf0)];

/// The colour of the things in a top-level table, such as `"cameras"`.
pub fn of_table(table: &str) -> Color {
    match table {
        "actors" | "extras" => Color::hex(0x6cbf9a),
        "sets" => Color::hex(0xb5a286),
        "cameras" | "shots" => Color::hex(0x72a7e8),
        "clouds" | "fog" | "stars" | "particles" | "decals" => Color::hex(0x9fc3e6),
        "cutscenes" => Color::hex(0xa890e0),
        "mirrors" | "water" | "portals" | "worlds" => Color::hex(0x7fb8f0),
        "lights" => Color::hex(0xe5c46b),
        "sounds" | "buses" => Color::hex(0x62bfcc),
        "lines" => Color::hex(0xa9c474),
        "triggers" => Color::hex(0x5fd0a0),
        "events" | "holds" | "values" => Color::hex(0xdb8cb8),
        "markers" => Color::hex(0xe59866),
        _ => DIM,
    }
}
