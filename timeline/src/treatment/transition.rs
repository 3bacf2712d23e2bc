//! Dissolves and wipes, which show two shots at once.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Clocks, Cutscene, Source, Time};

/// The frame's camera is that of the shot which arrives.
#[derive(Clone, Debug, PartialEq)]
pub struct Transition {
    /// No other in the cutscene has the same.
    pub id: usize,
    /// From 0 to 1.
    pub share: f32,
    /// `None` is a dissolve.
    pub wipe: Option<Wipe>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wipe {
    pub mask: Mask,
    /// The share of the mask's range over which the two shots mix.
    pub softness: f32,
    /// Radians by which the mask is turned, anticlockwise.
    pub angle: f32,
    pub reverse: bool,
}

/// A gradient over the picture. Where it is darkest, the new shot comes first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mask {
    Line,
    Iris,
    Clock,
    Doors,
    Image(Arc<str>),
}

/// The outermost one that is under way.
pub(super) fn transition(cutscene: &Cutscene, clocks: Clocks) -> Option<Transition> {
    let parts = cutscene.parts();
    let (index, share) = parts.coverage.mixing(clocks.playhead);
    let (shot, mut transition) = (&parts.coverage.shots[index], None);
    if let Some(share) = share {
        let wipe = shot.transition.and_then(|key| parts.treatment.wipes.get(&key)).cloned();
        transition = Some(Transition { id: 0, share, wipe });
    } else if let Source::Cutscene { index, .. } = shot.source {
        let nested = &parts.nested[index];
        transition = self::transition(&nested.cutscene, nested.placement.clocks(parts.coverage.action(clocks)));
    }
    let within = |inner: usize| inner.wrapping_mul(parts.coverage.shots.len() + 1).wrapping_add(index + 1);
    transition.map(|transition| Transition { id: within(transition.id), ..transition })
}

impl Cutscene {
    /// A copy in which the shot that the transition at `clocks` is leaving runs on, with its own lights and world.
    #[doc(hidden)]
    pub fn before_transition(&self, clocks: Clocks) -> Self {
        let mut parts = self.parts().clone();
        let (index, share) = parts.coverage.mixing(clocks.playhead);
        let shot = parts.coverage.shots[index];
        if share.is_some() {
            parts.coverage.shots.truncate(index);
            let worlds = Arc::make_mut(&mut parts.worlds);
            worlds.switches.retain(|(at, _)| *at < shot.at);
            worlds.passages.retain(|passage| passage.at < shot.at);
            worlds.passages.iter_mut().filter(|passage| passage.until >= shot.at).for_each(|it| it.until = Time::LIMIT);
        } else if let Source::Cutscene { index, .. } = shot.source {
            let (action, nested) = (parts.coverage.action(clocks), &mut parts.nested[index]);
            nested.cutscene = nested.cutscene.before_transition(nested.placement.clocks(action));
        }
        Self::from_parts(parts)
    }
}
