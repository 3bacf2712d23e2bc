//! Curves, rails, speed, aim, lenses and shake for cinematic cameras.
