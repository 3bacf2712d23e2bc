//! What of the air a shader is compiled for.

use backlot_timeline::Air;

use super::clouds::MAX_TILES;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Hooks {
    /// How many clouds cast shadows.
    pub(super) cloud_tiles: usize,
    pub(super) veil: bool,
    pub(super) fog: bool,
    pub(super) shafts: bool,
    pub(super) decals: bool,
}

impl Hooks {
    pub(super) fn new(air: &Air, cloud_tiles: usize, has_lights: bool) -> Self {
        Self {
            cloud_tiles,
            veil: !air.clouds.is_empty(),
            fog: air.fog.is_some(),
            shafts: has_lights && air.fog.is_some_and(|fog| fog.shafts),
            decals: !air.decals.is_empty(),
        }
    }

    /// The part that lit surfaces need, with the functions that they call.
    pub fn surface_source(self) -> String {
        if self == Self::default() {
            return String::new();
        }
        let called = [(self.cloud_tiles > 0, "CLOUD_SHADOW"), (self.veil || self.fog, "FOG"), (self.decals, "DECALS")];
        defines(called) + &self.source() + include_str!("surface.glsl")
    }

    /// It follows the lighting block.
    pub(super) fn source(self) -> String {
        let tiles = format!("CLOUD_TILES {}", self.cloud_tiles);
        let wanted = [
            (true, &*format!("MAX_CLOUD_TILES {MAX_TILES}")),
            (self.cloud_tiles > 0, &tiles),
            (self.veil, "CLOUD_VEIL"),
            (self.fog, "HEIGHT_FOG"),
            (self.shafts, "SHAFTS"),
        ];
        defines(wanted) + include_str!("air.glsl")
    }
}

pub(super) fn defines<'a>(wanted: impl IntoIterator<Item = (bool, &'a str)>) -> String {
    wanted.into_iter().filter(|(is_wanted, _)| *is_wanted).map(|(_, name)| format!("#define {name}\n")).collect()
}
