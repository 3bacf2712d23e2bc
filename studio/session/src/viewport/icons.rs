//! The viewport's own icons.

use crate::canvas::Icon;

pub const MOVE: Icon = Icon(
    "l 8 2 8 14; l 2 8 14 8; l 6 3.7 8 1.7 10 3.7; l 6 12.3 8 14.3 10 12.3; l 3.7 6 1.7 8 3.7 10; l 12.3 6 14.3 8 12.3 10",
);
pub const ROTATE: Icon = Icon("a 8 8 5.5 20 325; l 13 1.8 13 5.3 9.5 5.3");
pub const SCALE: Icon = Icon("o 2.5 8.5 7.5 8.5 7.5 13.5 2.5 13.5; l 8.5 7.5 13.5 2.5; l 9.5 2.5 13.5 2.5 13.5 6.5");
pub const OWN_AXES: Icon = Icon("l 6 10 4.5 2; l 6 10 14.5 8.5; l 6 10 2 14; d 6 10 1.7");
pub const SNAP: Icon = Icon("l 5.5 2 5.5 14; l 10.5 2 10.5 14; l 2 5.5 14 5.5; l 2 10.5 14 10.5; d 10.5 5.5 2");
pub const FLOOR: Icon = Icon("l 8 2 8 10.5; l 4.8 7.5 8 10.7 11.2 7.5; l 2 13.5 14 13.5");
pub const JOINT: Icon = Icon("c 3.5 12.5 1.8; c 7 4 1.8; c 13 9 1.8; l 4.2 10.8 6.3 5.7; l 8.4 5.2 11.6 7.8");
pub const FRAME: Icon = Icon(
    "l 2.5 6 2.5 2.5 6 2.5; l 10 2.5 13.5 2.5 13.5 6; l 13.5 10 13.5 13.5 10 13.5; l 6 13.5 2.5 13.5 2.5 10; d 8 8 1.6",
);
pub const FREE: Icon = Icon("c 8 8 6; l 2 8 14 8; a 13 8 7.8 130 230; a 3 8 7.8 -50 50");
pub const BOTH: Icon = Icon("o 1.5 3.5 14.5 3.5 14.5 12.5 1.5 12.5; l 8 3.5 8 12.5");
pub const THIRDS: Icon = Icon(
    "o 1.5 2.5 14.5 2.5 14.5 13.5 1.5 13.5; l 5.8 2.5 5.8 13.5; l 10.2 2.5 10.2 13.5; l 1.5 6.2 14.5 6.2; l 1.5 9.8 14.5 9.8",
);
pub const PILOT: Icon = Icon("o 14 2 9 14 7.2 8.8 2 7");
pub const ADD_POINT: Icon = Icon("l 2.5 13.5 4 10.6 6.5 9 9 8.6; d 2.8 13.2 1.8; l 12 1.5 12 8.5; l 8.5 5 15.5 5");
pub const SUN: Icon = Icon(
    "c 8 8 2.8; l 8 1.5 8 3.3; l 8 12.7 8 14.5; l 1.5 8 3.3 8; l 12.7 8 14.5 8; l 3.4 3.4 4.7 4.7; l 11.3 11.3 12.6 12.6; l 12.6 3.4 11.3 4.7; l 3.4 12.6 4.7 11.3",
);
pub const SPOT: Icon = Icon("o 6 2.5 10 2.5 12 8.5 4 8.5; l 8 11 8 14; l 4.5 11 3 13.5; l 11.5 11 13 13.5");
