//! The ways that a shader's colour is put on a target's.

use fyrox::graphics::BlendFactor::{One, OneMinusDstAlpha, OneMinusSrcAlpha, SrcAlpha, Zero};
use fyrox::graphics::{BlendFunc, BlendParameters};

pub(crate) fn added() -> BlendParameters {
    with(BlendFunc::new(One, One))
}

/// For a colour with straight alpha.
pub(crate) fn over() -> BlendParameters {
    with(BlendFunc::new_separate(SrcAlpha, OneMinusSrcAlpha, One, OneMinusSrcAlpha))
}

pub(crate) fn premultiplied_over() -> BlendParameters {
    with(BlendFunc::new(One, OneMinusSrcAlpha))
}

/// Fills what the target does not cover.
pub(crate) fn premultiplied_under() -> BlendParameters {
    with(BlendFunc::new(OneMinusDstAlpha, One))
}

/// For a shader that gives the light which it adds, and as alpha the share of the picture that it keeps.
pub(crate) fn veiling() -> BlendParameters {
    with(BlendFunc::new_separate(One, SrcAlpha, Zero, One))
}

fn with(func: BlendFunc) -> BlendParameters {
    BlendParameters { func, ..Default::default() }
}
