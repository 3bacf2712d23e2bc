//! Groups of keyed values, each declared once for both its curves and its sample.

use backlot_camera_tracks::{Curve, Value};

/// Gives a curve by the name that the source format has for it.
pub trait Curves<T> {
    fn named(&self, name: &str) -> Curve<T>;
}

/// An ease may overshoot its keys.
pub(super) fn within<T: Value>(value: T, least: f32, most: f32) -> T {
    T::from_components(|index| value.component(index).max(least).min(most))
}

macro_rules! keyed {
    ($(#[$about:meta])* $sample:ident, $track:ident { $($(#[$note:meta])* $name:ident: $kind:ty = $least:expr, $most:expr;)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub struct $sample {
            $($(#[$note])* pub $name: $kind,)*
        }

        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        pub struct $track {
            $($name: backlot_camera_tracks::Curve<$kind>,)*
        }

        impl $track {
            pub fn read<S>(source: &S) -> Self
            where
                S: $($crate::treatment::Curves<$kind> +)*
            {
                Self { $($name: source.named(stringify!($name)),)* }
            }

            pub(super) fn sample(&self, seconds: f64) -> $sample {
                $sample { $($name: super::keyed::within(self.$name.sample(seconds), $least, $most),)* }
            }

            pub(super) fn validate(&self) -> Result<(), backlot_camera_tracks::Error> {
                $(self.$name.validate()?;)*
                Ok(())
            }
        }
    };
}

pub(super) use keyed;
