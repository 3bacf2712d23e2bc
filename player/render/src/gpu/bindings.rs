//! Where textures and uniform blocks are bound.

/// A module with a constant for each binding point, and the names that GLSL has for them.
macro_rules! bindings {
    ($(#[$doc:meta])* $module:ident { $($constant:ident = $point:literal $name:literal,)* } unnamed { $($other:literal $glsl:literal,)* }) => {
        $(#[$doc])*
        pub(crate) mod $module {
            $(pub const $constant: usize = $point;)*
            pub(in crate::gpu) const NAMES: &[(usize, &str)] = &[$(($constant, $name),)* $(($other, $glsl),)*];
        }
    };
}

bindings! {
    /// Texture units. A material's maps take the first eight, in the order of `surface::material::SLOTS`, and a pass
    /// that draws no mesh may use those again. Unit 31 must stay free: Fyrox needs one to make textures.
    unit {
        MORPHS = 8 "morphOffsets",
        SHADOWS = 9 "shadowAtlas",
        OCCLUSION = 10 "ambientOcclusion",
        LOBE_ALBEDO = 11 "lobeAlbedo",
        SOURCE = 12 "source",

        // Reflections and second views.
        SKY_MAP = 13 "skyMap",
        PROBE_MAP = 14 "probeMap",
        BACKDROP = 15 "backdrop",
        VIEW_DEPTH = 16 "viewDepth",
        OUTLINE = 17 "outline",
        SURVEY_SHAPE = 0 "surveyShape",
        SURVEY_GLOW = 1 "surveyGlow",

        BOUNCE_NODES = 20 "bounceNodes",
        BOUNCE_PROBES = 21 "bounceProbes",

        // The air. Fog takes over a decal's unit once the opaque surfaces are drawn.
        ATMOSPHERE = 19 "atmosphereTable",
        CLOUD_SHADOWS = 23 "cloudShadows",
        DECAL_PAINT = 24 "decalPaint",
        FOG_LIGHT = 24 "fogLight",
        DECAL_GLOW = 25 "decalGlow",
        CLOUD_VEIL = 26 "cloudVeil",
        CLOUD_SPANS = 27 "cloudSpans",
        BILLOWS = 2 "billowNoise",
        WEATHER = 3 "weatherNoise",
        AIR_IMAGE = 4 "airImage",

        // The other inputs of a pass over the screen, and a user's shader's image.
        SECOND = 1 "second",
        THIRD = 2 "third",
        FOURTH = 3 "fourth",
        OWN_IMAGE = 28 "given_map",
    }
    unnamed {
        0 "baseColorMap",
        1 "metallicMap",
        2 "roughnessMap",
        3 "normalMap",
        4 "occlusionMap",
        5 "emissiveMap",
        6 "specularMap",
        7 "specularColorMap",
    }
}

bindings! {
    /// Binding points of uniform blocks. In GLSL a block's name has a `U` in front, which is how Fyrox looks for it.
    block {
        VIEW = 0 "view",
        OBJECT = 1 "object",
        MATERIAL = 2 "material",
        BONES = 3 "bones",
        LIGHTING = 4 "lighting",
        SETTINGS = 5 "settings",
        BOUNCE = 7 "bounce",
        AIR = 8 "air",
        ATMOSPHERE = 9 "atmosphere",
        DRESSING = 10 "dressing",
    }
    unnamed {}
}
