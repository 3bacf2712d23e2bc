//! Physically based drawing of Fyrox scenes.
//!
//! The pipeline draws a scene's meshes and lights, in physical units and floating point, as a [`Setup`] describes. In
//! a game, [`Shading::install`] puts it behind the cameras that a cutscene uses.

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

#[doc(hidden)]
pub use air::AirImage;
pub use backlot_assets::Sky;
pub use backlot_text::{Align, Font, Lettering, NotAFont, Style as TextStyle};
pub use backlot_timeline::Tone;
#[doc(hidden)]
pub use bounce::Bounce;
pub use game::Shading;
#[doc(hidden)]
pub use gpu::Gpu;
#[doc(hidden)]
pub use lighting::lamp::Lamp;
pub use overlay::Fonts;
#[doc(hidden)]
pub use overlay::{Overlay, Sprite};
#[doc(hidden)]
pub use pipeline::{Pipeline, Sample};
#[doc(hidden)]
pub use prefab::{Instance, Prefab};
#[doc(hidden)]
pub use reflection::Stations;
#[doc(hidden)]
pub use scenery::Scenery;
pub use setup::{Channel, Quality, Setup};
#[doc(hidden)]
pub use surface::StockMaterial;
#[doc(hidden)]
pub use treatment::{Kit, KitItem, Styling};
#[doc(hidden)]
pub use vista::{Outline, Vista};
