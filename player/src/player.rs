//! A reel bound to a scene.

use backlot_audio::Speakers;
use backlot_render::{Setup, Shading, Sky};
use backlot_timeline::{Clocks, Cutscene, Event, Frame, Sky as SkyFrame, Time, Transport, evaluate};
use fyrox::core::pool::Handle;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;

use crate::Reel;
use crate::bound::{BoundCamera, BoundLight, BoundRole};

/// Keeps a graph showing a cutscene at a playhead. It starts paused, on the first frame.
///
/// Its nodes stay in the graph until [`remove`](Self::remove) is called.
pub struct Player {
    reel: Reel,
    transport: Transport,
    frame: Frame,
    setup: Setup,
    roles: Vec<BoundRole>,
    lights: Vec<BoundLight>,
    pub(crate) camera: BoundCamera,
    pub(crate) shows_subtitles: Option<bool>,
}

impl Player {
    /// Adds the sets, actors, lights and camera, and switches off the game's cameras that draw to the screen.
    pub fn new(reel: Reel, graph: &mut Graph) -> Self {
        let mut player = Self {
            reel: reel.clone(),
            transport: Transport::default(),
            frame: Frame::default(),
            setup: Setup::default(),
            roles: Vec::new(),
            lights: Vec::new(),
            shows_subtitles: None,
            camera: BoundCamera::new(graph),
        };
        player.replace(reel, graph);
        player
    }

    /// Goes on with another version of the cutscene, at the same playhead. Roles keep their nodes where they can.
    pub fn replace(&mut self, reel: Reel, graph: &mut Graph) {
        let mut before = std::mem::take(&mut self.roles);
        before.reverse();
        for (role, part) in reel.cutscene.roles().iter().zip(&reel.parts) {
            let kept = before.iter().rposition(|bound| bound.fits(role, part)).map(|index| before.remove(index));
            self.roles.push(kept.unwrap_or_else(|| BoundRole::new(role, part, graph)));
        }
        before.into_iter().for_each(|role| role.remove(graph));
        self.lights.drain(..).for_each(|light| light.remove(graph));
        self.lights.extend(reel.cutscene.lights().iter().map(|light| BoundLight::new(light, graph)));
        self.reel = reel;
        if self.transport.time() > self.reel.cutscene.duration() {
            self.seek(self.transport.time());
        }
        self.show(self.transport.clocks(), graph);
    }

    /// Takes its nodes out of the graph and switches the game's cameras back on.
    pub fn remove(self, graph: &mut Graph) {
        self.roles.into_iter().for_each(|role| role.remove(graph));
        self.lights.into_iter().for_each(|light| light.remove(graph));
        self.camera.remove(graph);
    }

    /// Draws the cutscene as the studio does, from the next update on. Without this it has Fyrox's stock shading.
    pub fn set_shading(&mut self, shading: &Shading) {
        self.camera.shading = Some(shading.clone());
    }

    pub fn play(&mut self) {
        self.transport.play();
    }

    pub fn pause(&mut self) {
        self.transport.pause();
    }

    /// Fires no events. The graph follows at the next update.
    pub fn seek(&mut self, time: Time) {
        self.transport.seek(&self.reel.cutscene, time);
    }

    /// Jumps to the end and returns the essential events that were still to come.
    pub fn skip(&mut self) -> impl Iterator<Item = &Event> {
        self.transport.skip(&self.reel.cutscene)
    }

    /// Lets `dt` seconds pass, shows the frame, and returns the events on the way.
    pub fn update<'a>(&'a mut self, dt: f32, graph: &mut Graph) -> impl Iterator<Item = &'a Event> + use<'a> {
        let elapsed = Time::from_seconds(dt.into());
        let mut ahead = self.transport.clone();
        drop(ahead.advance(&self.reel.cutscene, elapsed));
        self.show(ahead.clocks(), graph);
        self.transport.advance(&self.reel.cutscene, elapsed)
    }

    /// Shows any moment and leaves the playhead where it is.
    pub fn show(&mut self, clocks: impl Into<Clocks>, graph: &mut Graph) {
        let Self { frame, setup, .. } = self;
        setup.overlays.clear();
        evaluate(&self.reel.cutscene, clocks, frame);
        self.roles.iter().zip(&frame.roles).for_each(|(role, frame)| role.apply(frame, graph));
        self.lights.iter().zip(&frame.lights).for_each(|(light, state)| light.apply(state, frame.look.exposure, graph));

        (setup.position, setup.rotation, setup.lens) =
            (frame.camera.position, frame.camera.rotation, frame.camera.lens);
        (setup.framing, setup.fade, setup.exposure) =
            (self.reel.cutscene.framing(), frame.camera.fade, frame.look.exposure);
        setup.sky = match frame.sky {
            SkyFrame::Uniform { color } => Sky::uniform(color),
            SkyFrame::Gradient { zenith, horizon, ground } => Sky::gradient(zenith, horizon, ground),
            _ => Sky::default(),
        };
        setup.overlays.extend(self.reel.subtitle(frame.time, self.shows_subtitles));
        self.camera.apply(setup, graph);
    }

    /// Keeps the soundtrack in step with the playhead. Call it once a frame, after [`update`](Self::update).
    pub fn sound(&self, speakers: &mut Speakers) {
        let speed = if self.transport.is_playing() { self.transport.speed() } else { 0.0 };
        speakers.follow(&self.reel.soundtrack, self.transport.clocks(), speed);
    }

    pub fn reel(&self) -> &Reel {
        &self.reel
    }

    pub fn cutscene(&self) -> &Cutscene {
        &self.reel.cutscene
    }

    pub fn transport(&self) -> &Transport {
        &self.transport
    }

    /// For speed and looping.
    pub fn transport_mut(&mut self) -> &mut Transport {
        &mut self.transport
    }

    /// What the graph shows.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// That frame's camera, sky and look, for a [`Pipeline`](backlot_render::Pipeline).
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn camera(&self) -> Handle<Node> {
        self.camera.node
    }

    /// The node that carries a set or an actor. The model's nodes are below it, under their own names.
    pub fn role(&self, name: &str) -> Option<Handle<Node>> {
        let index = self.reel.cutscene.roles().iter().position(|role| role.name() == name)?;
        Some(self.roles[index].root())
    }
}

impl std::fmt::Debug for Player {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Player").field("reel", &self.reel).field("transport", &self.transport).finish_non_exhaustive()
    }
}
