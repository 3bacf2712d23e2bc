//! Compiled cutscenes: time, the `.cut` file and evaluation, with no engine.
//!
//! A frame is a pure function of time. A [`Transport`] moves the playhead and says which events it passed:
//!
//! ```no_run
//! use backlot_timeline::{Cutscene, Frame, Time, Transport, evaluate};
//!
//! let cutscene = Cutscene::from_bytes(&std::fs::read("intro.cut")?)?;
//! let (mut transport, mut frame) = (Transport::default(), Frame::default());
//! transport.play();
//! while !transport.is_finished() {
//!     for event in transport.advance(&cutscene, Time::from_seconds(1.0 / 60.0)) {
//!         println!("{}", event.name);
//!     }
//!     transport.release(); // Passes through holds.
//!     evaluate(&cutscene, transport.clocks(), &mut frame);
//!     println!("the camera is at {}", frame.camera.position);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Units are metres, with +Y up and right-handed axes, as in glTF. The types implement serde's traits for the `.cut`
//! file's sake: to store a cutscene, keep that file, and to store a playhead, use [`Transport::save`].

#[doc(hidden)]
pub mod acting;
mod air;
mod camera;
mod codec;
mod cutscene;
mod dialogue;
mod evaluate;
mod frame;
mod game;
mod languages;
mod light;
mod look;
mod nested;
mod sound;
mod time;
#[doc(hidden)]
pub mod treatment;
mod vista;
mod world;

#[doc(hidden)]
pub use acting::{Cast, Subject};
pub use acting::{Rig, Role, RoleFrame, RoleKind, Skinning, Transform};
#[doc(hidden)]
pub use air::{Air, Cloud, CloudShape, Daytime, Decal, Fog, Particle, ParticleKind, Stars};
pub use backlot_camera_tracks::{Fit, Framing, Lens, Picture};
pub use camera::Shot;
#[doc(hidden)]
pub use camera::{Source, Viewfinder};
pub use codec::DecodeError;
#[doc(hidden)]
pub use codec::is_export;
pub use cutscene::Cutscene;
pub use dialogue::{Line, SubtitleStyle};
pub use evaluate::evaluate;
#[doc(hidden)]
pub use evaluate::evaluate_in;
#[doc(hidden)]
pub use frame::Sky;
pub use frame::{CameraFrame, Frame, LightFrame, Look, Tone};
pub use game::{Datum, Event, Hold, Marker, Playback, Transport, Trigger, TriggerShape, Tripwire, Until};
pub use glam;
pub use light::{Light, LightKind};
pub use sound::{Cue, CueKind, Cues, Sound};
pub use time::{Clocks, FrameRate, Time, TimeError};

/// What only Backlot's own compiler needs. It may change in any release.
#[doc(hidden)]
pub mod compiled {
    pub use crate::codec::{HEADER_BYTES, Section, pack, unpack};
    pub use crate::cutscene::Parts;
    pub use crate::dialogue::{Dialogue, Mouth};
    pub use crate::game::ValueTrack;
    pub use crate::light::{Direction, LightTrack};
    pub use crate::look::{LookTrack, SkyTrack};
    pub use crate::nested::Nested;
    pub use crate::sound::{Bus, Mix, Place, Shaping, Waits};
    pub use crate::vista::{Locus, Shows, Vista, VistaFrame, VistaKind, VistaTrack};
    pub use crate::world::{Membership, Passage, Worlds};

    pub mod camera {
        pub use crate::camera::{ActionClock, Anchor, AnchorStage, Coverage, Fade, Operator, Placement};
    }

    pub mod air {
        pub use crate::air::{
            AirTracks, Burst, CloudForm, CloudTrack, DaytimeTrack, DecalTrack, Emitter, Flight, FogTrack, Luck,
            StarsTrack,
        };
    }
}
