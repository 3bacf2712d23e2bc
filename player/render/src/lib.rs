//! Physically based drawing of Fyrox scenes.
//!
//! The pipeline draws a scene's meshes and lights, in physical units and floating point, as a [`Setup`] describes. In
//! a game, [`Shading::install`] puts it behind the cameras that a cutscene uses. Games reach all that is documented
//! here through `backlot-player`; the hidden items serve that crate and the studio.

mod air;
mod area;
mod bounce;
mod bounds;
mod film;
mod game;
mod gpu;
mod lens;
mod lighting;
mod overlay;
mod pipeline;
mod prefab;
mod reflection;
mod scenery;
mod screen;
mod setup;
mod shadow;
mod surface;
mod treatment;
mod view;
mod vista;

pub use backlot_text::{Align, Font, Lettering, Style as TextStyle};
pub use game::Shading;
pub use overlay::Fonts;
pub use setup::{Quality, Setup};

#[doc(hidden)]
pub use {
    air::AirImage,
    backlot_assets::Sky,
    bounce::Bounce,
    gpu::Gpu,
    lighting::lamp::Lamp,
    overlay::{Overlay, Sprite},
    pipeline::{Pipeline, Sample},
    prefab::{Instance, Prefab},
    reflection::Stations,
    scenery::Scenery,
    setup::Channel,
    surface::StockMaterial,
    treatment::{Kit, KitItem, Styling},
    vista::{Outline, Vista},
};
