//! The curve editor, which is also the speed graph when its curve is a rail's speed.

mod actions;
mod channels;
mod drag;
mod draw;
mod gesture;
mod graph;
mod menus;
mod plot;
mod ride;

use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

use backlot_authoring::Address;
use glam::Vec2;

pub(crate) use actions::{ACTIONS, tangent_items};
pub(crate) use ride::pin_nearest;

use crate::Session;
use crate::panel::Behaviour;

pub(crate) const BEHAVIOUR: Behaviour = Behaviour::new(draw::draw, gesture::pointer);

/// How the curves are being looked at. The time in view is the timeline's.
#[derive(Default)]
pub(crate) struct Curves {
    size: Vec2,
    /// The addresses of the plotted properties.
    shown: Vec<Address>,
    hidden: HashSet<(Address, usize)>,
    /// Which components of the selected keys were picked here. With none, the next to be gripped is.
    picked: [bool; 3],
    /// The selection as last seen, so that the plot follows only what is selected elsewhere.
    followed: Vec<Address>,
    /// The values in view. With none chosen, the curves are fitted.
    values: Option<Range<f64>>,
    scroll: f32,
    subject: Option<Rc<channels::Subject>>,
    gesture: Option<gesture::Gesture>,
    probe: Option<(Address, f64)>,
}

impl Session {
    /// While the pointer is over a speed graph: the rail, and the metres along it that are reached at that time.
    pub fn rail_probe(&self) -> Option<(Address, f64)> {
        self.curves.probe.clone()
    }
}
