//! Showing a cutscene to the graphics card before anyone watches it.

use backlot_timeline::{Cutscene, Time};
use fyrox::scene::graph::Graph;

use crate::Player;

/// The longest that a shot goes on between two of the moments that are shown.
const STRIDE: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 2);
/// So that a very long cutscene does not hold up a loading screen. Cuts come on top of these.
const MOST_STRIDES: i64 = 600;

/// Runs through a cutscene behind a loading screen, so that its shaders are compiled and its meshes and textures
/// uploaded before it plays. It makes no sound and fires no event, physics waits for it, and it leaves the graph as it
/// was.
#[derive(Debug)]
pub struct Rehearsal {
    player: Option<Player>,
    /// Each with how far the blend from the game has gone.
    moments: Vec<(Time, f64)>,
    shown: usize,
    /// Whether physics ran before the first step.
    had_physics: Option<bool>,
}

impl Rehearsal {
    /// Takes a player that has just started, with the staging and the shading that the real one will have.
    pub fn new(player: Player) -> Self {
        Self { moments: moments_of(player.cutscene()), player: Some(player), shown: 0, had_physics: None }
    }

    /// Shows the next moment, and says how far it has come, from 0 to 1. `None` means that it is over and the game has
    /// its graph back. Call it from `Plugin::before_rendering`, so that every moment is drawn.
    pub fn step(&mut self, graph: &mut Graph) -> Option<f32> {
        let mut player = self.player.take()?;
        // A body that leaps from moment to moment would scatter whatever it lands on.
        let had_physics = *self.had_physics.get_or_insert(*graph.physics.enabled);
        graph.physics.enabled.set_value_silent(had_physics && self.shown == self.moments.len());
        match self.moments.get(self.shown) {
            Some(&(time, presence)) => {
                player.run.set_presence(presence);
                player.show(time, graph);
                (self.player, self.shown) = (Some(player), self.shown + 1);
            }
            None => player.remove(graph),
        }
        graph.update_hierarchical_data();
        self.player.as_ref().map(|_| self.shown as f32 / self.moments.len() as f32)
    }
}

fn moments_of(cutscene: &Cutscene) -> Vec<(Time, f64)> {
    let end = cutscene.duration();
    let stride = STRIDE.ticks().max(end.ticks() / MOST_STRIDES);
    let mut times = Vec::from_iter((0..=end.ticks() / stride).map(|count| Time::from_ticks(count * stride)));
    times.extend(cutscene.cuts());
    times.sort_unstable();
    times.dedup();
    // In mid-blend the game's lights and the cutscene's are both on, which takes other shaders.
    [(Time::ZERO, 0.5)].into_iter().chain(times.into_iter().map(|time| (time, 1.0))).chain([(end, 0.5)]).collect()
}
