//! The icons of the timeline and the curve editor.

use crate::canvas::Icon;

pub const PREVIOUS_KEY: Icon = Icon("f 5 4.5 8.5 8 5 11.5 1.5 8; l 14 4.5 10.5 8 14 11.5");
pub const NEXT_KEY: Icon = Icon("f 11 4.5 14.5 8 11 11.5 7.5 8; l 2 4.5 5.5 8 2 11.5");
pub const LOOP: Icon = Icon(
    "l 2.5 8.5 2.5 4.5 13 4.5; l 10.8 2.2 13.2 4.5 10.8 6.8; l 13.5 7.5 13.5 11.5 3 11.5; l 5.2 9.2 2.8 11.5 5.2 13.8",
);
pub const SCISSORS: Icon = Icon("c 4.5 12 2; c 11.5 12 2; l 5.7 10.3 11.5 2; l 10.3 10.3 4.5 2");
pub const MAGNET: Icon = Icon(
    "a 8 8.5 5.5 0 180; a 8 8.5 2 0 180; l 2.5 8.5 2.5 2.5 6 2.5 6 8.5; l 10 8.5 10 2.5 13.5 2.5 13.5 8.5; l 2.5 5.5 6 5.5; l 10 5.5 13.5 5.5",
);
pub const RIPPLE: Icon = Icon("l 2.5 2.5 2.5 13.5; l 5.5 4.5 9 8 5.5 11.5; l 10 4.5 13.5 8 10 11.5");
pub const FIT: Icon =
    Icon("l 2.5 6 2.5 2.5 6 2.5; l 10 2.5 13.5 2.5 13.5 6; l 13.5 10 13.5 13.5 10 13.5; l 6 13.5 2.5 13.5 2.5 10");
pub const MUTE: Icon = Icon("c 8 8 4.6; l 4.8 11.2 11.2 4.8");
pub const SOLO: Icon =
    Icon("a 8 8.5 4.8 180 360; f 2.6 8.5 5.4 8.5 5.4 12.6 2.6 12.6; f 10.6 8.5 13.4 8.5 13.4 12.6 10.6 12.6");
pub const LOCK: Icon = Icon("o 4 7.5 12 7.5 12 13 4 13; a 8 5.6 2.4 180 360; l 5.6 5.6 5.6 7.5; l 10.4 5.6 10.4 7.5");
pub const PIN: Icon = Icon("d 8 5 3; l 8 7 8 14.5");

pub const AUTOMATIC: Icon = Icon("l 1.5 13 3 9 5 6.3 8 5 11 6.3 13 9 14.5 13; d 8 5 2");
pub const FLAT: Icon = Icon("l 1.5 8 14.5 8; d 8 8 2; d 2 8 1.2; d 14 8 1.2");
pub const BROKEN: Icon = Icon("l 2.5 4 8 12 13.5 4; d 8 12 2; d 2.5 4 1.2; d 13.5 4 1.2");
pub const WEIGHTED: Icon = Icon("l 3 11.5 12 5.5; d 5.5 9.8 2; c 13 4.8 1.8; d 2 12.2 1.2");
pub const LINEAR: Icon = Icon("l 3 13 13 3; d 3 13 1.8; d 13 3 1.8");
pub const STEP: Icon = Icon("l 3 12.5 12.5 12.5 12.5 3.5; d 3 12.5 1.8; d 12.5 3.5 1.8");
