//! How a pass lights what it draws, and the GLSL for that.

use backlot_assets::LightKind;

use crate::shadow::{MAX_SHADOWS, Row, ShadowKind};
use crate::{Channel, Lamp, Setup, lighting};

/// Each part is compiled in only where it is needed, since a software rasteriser runs every branch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Shade {
    pub plain: bool,
    pub channel: Channel,
    /// Of the first lights, each with whether it is soft.
    pub shadows: [Option<(ShadowKind, bool)>; MAX_SHADOWS],
    pub has_unshadowed_lights: bool,
    pub has_sized_lights: bool,
    /// In a plain shade, whether any light is not a sun.
    pub has_lamps: bool,
    pub many_samples: bool,
    /// Whether the sky is uneven, and so is read from a texture.
    pub sky_map: bool,
    pub bounce: bool,
    pub probe: bool,
    pub air: crate::air::Hooks,
}

impl Shade {
    /// `rows` belong to the first of `lamps`.
    pub fn new(setup: &Setup, lamps: &[Lamp], rows: &[Row]) -> Self {
        Self {
            plain: setup.is_plain(),
            channel: if setup.channel == Channel::FalseColor { Channel::Lit } else { setup.channel },
            shadows: std::array::from_fn(|index| rows.get(index).map(|row| (row.kind, row.is_soft))),
            has_sized_lights: !setup.is_plain() && lamps.iter().any(|lamp| lamp.radius > 0.0),
            has_unshadowed_lights: lamps.len() > rows.len(),
            has_lamps: setup.is_plain() && lamps.iter().any(|lamp| lamp.light.kind != LightKind::Sun),
            ..Self::default()
        }
    }

    /// With every shadow sharp, which costs less.
    pub fn hard(self) -> Self {
        Self { shadows: self.shadows.map(|shadow| shadow.map(|(kind, _)| (kind, false))), ..self }
    }

    /// GLSL for a vertex shader, with draft's `lightVertex`.
    pub fn vertex_source(&self) -> String {
        let defines = if self.sky_map { "#define LIT_VERTICES\n#define SKY_MAP\n" } else { "#define LIT_VERTICES\n" };
        [defines, &lighting::source(), lighting::AMBIENT, include_str!("draft_vertex.glsl")].concat()
    }

    /// GLSL with `directLight`, `ambientLight` and `ambientReflection`.
    pub fn source(&self) -> String {
        let shadows = self.shadows.iter().flatten();
        // Whether it is wanted, what is then defined, and the GLSL that it brings.
        let parts = [
            (self.plain, "DRAFT", ""),
            (self.has_lamps, "LAMPS", ""),
            (self.many_samples, "MANY_SAMPLES", ""),
            (self.channel == Channel::Direct, "ONLY_DIRECT", ""),
            (self.channel == Channel::Bounce, "ONLY_BOUNCE", ""),
            (self.sky_map, "SKY_MAP", ""),
            (self.bounce, "BOUNCE", crate::bounce::SOURCE),
            (self.probe, "PROBE", ""),
            (self.has_sized_lights, "SIZED_LIGHTS", ""),
            (shadows.clone().any(|(_, is_soft)| *is_soft), "PENUMBRAS", include_str!("../shadow/penumbra.glsl")),
        ];
        let parts = parts.iter().filter(|(wanted, ..)| *wanted);

        let call = |(index, (kind, is_soft)): (usize, &(ShadowKind, bool))| {
            let (kind, edge) = (format!("{kind:?}").to_lowercase(), if *is_soft { "Penumbra" } else { "Visibility" });
            format!(" SHADOWED({index}, {kind}{edge})")
        };
        let mut source =
            format!("#define SHADOWED_LIGHTS{}\n", shadows.clone().enumerate().map(call).collect::<String>());
        let suns = shadows.clone().filter(|(kind, _)| *kind == ShadowKind::Sun).count();
        source += &format!("#define SHADOWED_SUNS {suns}\n");
        source.extend(self.has_unshadowed_lights.then(|| format!("#define FIRST_PLAIN_LIGHT {}\n", shadows.count())));
        source.extend(parts.clone().map(|(_, name, _)| format!("#define {name} 1\n")));
        source += &lighting::source();
        source += concat!(include_str!("properties.glsl"), include_str!("../shadow/visibility.glsl"));
        source += &self.air.surface_source();
        source.extend(parts.map(|(.., glsl)| *glsl));
        source + lighting::AMBIENT + include_str!("../lighting/direct.glsl")
    }
}
