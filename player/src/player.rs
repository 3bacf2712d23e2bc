//! A reel bound to a scene.

use std::collections::VecDeque;

use backlot_render::{Setup, Shading};
use backlot_timeline::{Clocks, Cutscene, Frame, Time, Transport};
use fyrox::core::pool::Handle;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;

use crate::bound::{BoundCamera, BoundLight, BoundRole, Dimmed, Performer, cast, perform, put_back};
use crate::picture::lookout::Lookout;
use crate::playing::Run;
use crate::{Error, Reel, Signal, Staging, picture};

/// Keeps a graph showing a cutscene at a playhead.
///
/// When the cutscene ends it takes its nodes out of the graph and hands the game's back. To be rid of it sooner, call
/// [`abort`](Self::abort) or [`remove`](Self::remove): dropping it leaves the graph as it is.
pub struct Player {
    pub(crate) reel: Reel,
    pub(crate) staging: Staging,
    pub(crate) transport: Transport,
    pub(crate) run: Run,
    pub(crate) signals: VecDeque<Signal>,
    pub(crate) frame: Frame,
    pub(crate) setup: Setup,
    /// One a role.
    pub(crate) roles: Vec<Performer>,
    pub(crate) lights: Vec<BoundLight>,
    pub(crate) dimmed: Vec<Dimmed>,
    pub(crate) camera: BoundCamera,
    pub(crate) shows_subtitles: Option<bool>,
    /// The moment whose lines are shown.
    pub(crate) reading: Option<Time>,
    pub(crate) lookout: Lookout,
}

impl Player {
    /// Takes over the nodes that `staging` binds and the game's cameras, spawns the rest, and plays.
    ///
    /// Every role and joint that is missing is in the one error, and then the graph is untouched.
    pub fn start(reel: &Reel, staging: &Staging, graph: &mut Graph) -> Result<Self, Error> {
        let (borrowed, errors) = cast(reel, staging, graph);
        Error::of_all(errors)?;
        let mut player = Self::staged(reel, staging, graph);
        player.take_on(reel.clone(), borrowed, graph);
        player.play();
        Ok(player)
    }

    /// Spawns every role that the reel has a model for, and waits on the first frame, paused.
    #[doc(hidden)]
    pub fn new(reel: Reel, graph: &mut Graph) -> Self {
        let mut player = Self::staged(&reel, &Staging::default(), graph);
        player.replace(reel, graph);
        player
    }

    fn staged(reel: &Reel, staging: &Staging, graph: &mut Graph) -> Self {
        let camera = BoundCamera::new(staging.camera, graph);
        let playback = reel.cutscene.playback();
        let can_blend = camera.has_gameplay_camera() || !staging.bound.is_empty();
        let blends = staging.blends.unwrap_or([playback.blend_in, playback.blend_out]);
        Self {
            reel: reel.clone(),
            staging: staging.clone(),
            transport: Transport::default(),
            run: Run::new(if can_blend { blends } else { Default::default() }),
            signals: VecDeque::new(),
            frame: Frame::default(),
            setup: Setup::default(),
            lookout: Lookout::default(),
            roles: Vec::new(),
            lights: Vec::new(),
            dimmed: Dimmed::below(&staging.dimmed, graph),
            camera,
            shows_subtitles: None,
            reading: None,
        }
    }

    /// Goes on with another version of the cutscene: at the same playhead, or in another language at the same point of
    /// the story. Roles keep their nodes where they can, and one that no longer fits the node that it is bound to is
    /// left out.
    pub fn replace(&mut self, reel: Reel, graph: &mut Graph) {
        if self.ending().is_none() {
            let overtaken = self.transport.translate(&self.reel.cutscene, &reel.cutscene);
            self.signals.extend(overtaken.into_iter().cloned().map(Signal::Event));
            put_back(&mut self.roles, &self.frame.roles, graph);
            self.take_on(reel.clone(), cast(&reel, &self.staging, graph).0, graph);
        }
    }

    /// `borrowed` has `None` for each role that is to be spawned.
    fn take_on(&mut self, reel: Reel, borrowed: Vec<Option<Performer>>, graph: &mut Graph) {
        let mut before: Vec<_> = self.roles.drain(..).rev().filter_map(Performer::into_spawned).collect();
        for ((role, part), borrowed) in reel.cutscene.roles().iter().zip(&reel.parts).zip(borrowed) {
            self.roles.push(match (borrowed, part) {
                (Some(borrowed), _) => borrowed,
                (None, None) => Performer::Absent,
                (None, Some(part)) => {
                    let kept =
                        before.iter().rposition(|bound| bound.fits(role, part)).map(|index| before.remove(index));
                    Performer::Spawned(kept.unwrap_or_else(|| BoundRole::new(role, part, graph)))
                }
            });
        }
        before.into_iter().for_each(|role| role.remove(graph));
        self.lights.drain(..).for_each(|light| light.remove(graph));
        self.lights.extend(
            reel.cutscene.lights().iter().map(|light| BoundLight::new(light, |role| self.roles[role].root(), graph)),
        );
        self.lookout = Lookout::new(&reel.cutscene);
        self.run.cuts = reel.cutscene.cuts();
        self.reel = reel;
        if self.transport.time() > self.reel.cutscene.duration() {
            self.seek(self.transport.time());
        }
        self.show(self.transport.clocks(), graph);
    }

    /// Undoes everything at once, with no blend and no signal. Even roles that were to be kept are put back, unless the
    /// cutscene had already reached its ending. Its sound goes on until [`Speakers::stop`](crate::Speakers::stop).
    pub fn remove(mut self, graph: &mut Graph) {
        if !self.is_finished() {
            self.strike(graph);
        }
    }

    /// Gives the game its graph back.
    pub(crate) fn strike(&mut self, graph: &mut Graph) {
        self.begin_leaving();
        self.evaluate(self.resting_clocks());
        put_back(&mut self.roles, &self.frame.roles, graph);
        for (index, performer) in self.roles.iter_mut().enumerate() {
            performer.dismiss(self.run.keeps(index), &self.frame.roles[index], graph);
        }
        self.lights.drain(..).for_each(|light| light.remove(graph));
        self.dimmed.iter().for_each(|light| light.shine(1.0, graph));
        self.camera.remove(graph);
    }

    /// Draws the cutscene as the studio does, from the next update on. Without this it has Fyrox's stock shading.
    pub fn set_shading(&mut self, shading: &Shading) {
        self.camera.shading = Some(shading.clone());
    }

    /// Draws subtitles and titles over a picture that keeps Fyrox's stock shading. [`set_shading`](Self::set_shading)
    /// includes this.
    pub fn set_overlays(&mut self, shading: &Shading) {
        self.camera.overlaying = Some(shading.clone());
    }

    pub(crate) fn evaluate(&mut self, clocks: Clocks) {
        picture::evaluate(&self.reel.cutscene, clocks, None, &self.staging.origin, &mut self.frame);
    }

    /// Shows any moment and leaves the playhead where it is.
    pub fn show(&mut self, clocks: impl Into<Clocks>, graph: &mut Graph) {
        if self.is_finished() {
            return;
        }
        let (clocks, weight) = (clocks.into(), self.run.weight());
        self.evaluate(clocks);
        self.reading = self.reading_at(clocks);
        let Self { frame, setup, .. } = self;
        setup.overlays.clear();
        frame.lights.iter_mut().for_each(|light| light.intensity *= weight);
        perform(&mut self.roles, &frame.roles, weight, graph);
        self.lights.iter().zip(&frame.lights).for_each(|(light, state)| light.apply(state, frame.look.exposure, graph));
        self.dimmed.iter().for_each(|light| light.shine(1.0 - weight, graph));

        picture::describe(&self.reel, frame, setup);
        self.reel.trappings.describe(frame, weight, setup);
        setup.styling.origin = self.staging.origin.to_affine();
        setup.styling.roles.clear();
        setup.styling.roles.extend(self.roles.iter().map(Performer::root));
        self.camera.blend(setup, weight, graph);
        setup.overlays.extend(self.reading.and_then(|time| self.reel.subtitle(time, self.shows_subtitles)));
        self.look_around(clocks);
        self.camera.apply(&self.setup, graph);
    }

    /// What it plays.
    pub fn reel(&self) -> &Reel {
        &self.reel
    }

    /// Its reel's, in the reel's language.
    pub fn cutscene(&self) -> &Cutscene {
        &self.reel.cutscene
    }

    /// The playhead, and whether it is moving.
    pub fn transport(&self) -> &Transport {
        &self.transport
    }

    /// What the graph shows, in the world's space and before any blend with the game.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// That frame's camera, sky and look, as the pipeline takes them.
    #[doc(hidden)]
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The cutscene's camera. It leaves the graph when the cutscene finishes.
    pub fn camera(&self) -> Handle<Node> {
        self.camera.node
    }

    /// The node that carries a set or an actor. The model's nodes are below it, under their own names. After the end,
    /// a spawned role that is kept belongs to the game.
    pub fn role(&self, name: &str) -> Option<Handle<Node>> {
        let index = self.reel.cutscene.roles().iter().position(|role| role.name() == name)?;
        Some(self.roles[index].root()).filter(|node| node.is_some())
    }
}

impl std::fmt::Debug for Player {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Player").field("reel", &self.reel).field("transport", &self.transport).finish_non_exhaustive()
    }
}
