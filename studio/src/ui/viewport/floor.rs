//! The one scene that every view shows, kept at the session's frame by a player.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use backlot_assets::bounce::Bake;
use backlot_player::{Library, Player, Reel};
use backlot_render::{Channel, Quality, Sky};
use backlot_session::Session;
use backlot_session::viewport::{Mode, Pane, PaneKind};
use backlot_timeline::{Clocks, Cutscene, Light, LightFrame, RoleFrame, RoleKind};
use fyrox::core::color::Color;
use fyrox::scene::Scene;
use fyrox::scene::debug::Line;
use glam::{UVec2, Vec3};

use crate::bounce::{Background, Order};
use crate::graphics::settle;
use crate::graphics::window::Waker;
use crate::ui::Request;

/// Metres from the origin to the grid's edge.
const GRID: i32 = 20;

pub(super) struct Floor {
    scene: Scene,
    library: Library,
    player: Option<Player>,
    baking: Background,
    /// The last to be finished, which serves until the next is.
    bounce: Option<Arc<Bake>>,
    shown: Option<(Arc<Cutscene>, Clocks)>,
    /// What the scene shows. An edit that leaves this alone, as most of a camera's do, costs the other view nothing.
    staged: (Vec<RoleFrame>, Vec<LightFrame>),
    /// Goes up when the scene looks different.
    revision: u64,
}

impl Floor {
    pub fn new(waker: Waker) -> Self {
        // `Scene::default` has no root, and would hang everything from the first node that is added.
        let (scene, library) = (Scene::new(), Library::default());
        let baking = Background::new(move || waker.wake());
        Self {
            scene,
            library,
            player: None,
            baking,
            bounce: None,
            shown: None,
            staged: Default::default(),
            revision: 0,
        }
    }

    pub fn follow(&mut self, session: &mut Session) {
        let (Some(cutscene), clocks) = (session.cutscene().cloned(), session.transport().clocks()) else { return };
        let is_relit = self.take_bake(session);
        let before = self.shown.replace((cutscene.clone(), clocks));
        if !before.as_ref().is_some_and(|(before, _)| Arc::ptr_eq(before, &cutscene)) {
            self.revision += u64::from(!before.as_ref().is_some_and(|(before, _)| same_company(before, &cutscene)));
            self.load(session, &cutscene);
        } else if !is_relit && before.is_some_and(|(_, before)| before == clocks) {
            return;
        }
        let Some(player) = &mut self.player else { return };
        player.show(clocks, &mut self.scene.graph);
        settle(&mut self.scene);
        let frame = player.frame();
        if self.staged.0 != frame.roles || self.staged.1 != frame.lights {
            (self.staged, self.revision) = ((frame.roles.clone(), frame.lights.clone()), self.revision + 1);
        }
    }

    /// After a failure the last cutscene that loaded stays.
    fn load(&mut self, session: &mut Session, cutscene: &Cutscene) {
        let folder = std::path::absolute(session.document().folder()).unwrap_or_default();
        let reel = self.library.prepare_with(cutscene.clone(), folder, |path| session.model(path));
        match (reel.map(|reel| self.order_bake(session, reel)), &mut self.player) {
            (Ok(reel), Some(player)) => player.replace(reel, &mut self.scene.graph),
            (Ok(reel), None) => self.player = Some(Player::new(reel, &mut self.scene.graph)),
            (Err(error), _) => session.report(Err(error.into())),
        }
    }

    /// Returns the reel with the light to show meanwhile.
    fn order_bake(&mut self, session: &mut Session, reel: Reel) -> Reel {
        let order = reel.cutscene().has_bounce().then(|| Order::new(&reel, |model| session.model(model)).ok());
        self.baking.order(order.flatten());
        reel.with_bounce(self.bounce.clone())
    }

    /// Says whether a bake has come.
    fn take_bake(&mut self, session: &mut Session) -> bool {
        let bake = self.baking.collect();
        session.show_baking(self.baking.share());
        let (Some(bake), Some(player)) = (bake, &mut self.player) else { return false };
        self.bounce = bake.map(Arc::new);
        player.replace(player.reel().clone().with_bounce(self.bounce.clone()), &mut self.scene.graph);
        true
    }

    /// When [`follow`](Self::follow) should be called again, though nothing has happened.
    pub fn due(&self) -> Option<Instant> {
        self.baking.due()
    }

    /// `None` until something has loaded. `scale` is the pixels in a logical pixel.
    pub fn request(&self, session: &Session, pane: &Pane, scale: f32) -> Option<Request> {
        let player = self.player.as_ref()?;
        let mut setup = player.setup().clone();
        if pane.kind == PaneKind::Free || (pane.position, pane.rotation) != (setup.position, setup.rotation) {
            // It is not looking through the edit.
            (setup.styling.outgoing, setup.fade) = (None, pane.fade);
        }
        (setup.position, setup.rotation, setup.lens) = (pane.position, pane.rotation, pane.lens);
        setup.framing = pane.framing;
        setup.quality = if session.is_draft() { Quality::Draft } else { Quality::Preview };
        setup.channel = match session.view_mode() {
            Mode::Lit => Channel::Lit,
            Mode::Direct => Channel::Direct,
            Mode::Bounce => Channel::Bounce,
            Mode::Albedo => Channel::BaseColor,
            Mode::Normals => Channel::Normals,
            Mode::FalseColor => Channel::FalseColor,
        };
        let (cutscene, is_free) = (player.cutscene(), pane.kind == PaneKind::Free);
        setup.overlays.retain(|_| !is_free);
        if is_free {
            // What belongs to the finished picture would only be in the way.
            let film = &mut setup.styling.frame.film;
            (film.vignette, film.grain, setup.styling.frame.grain_seed) = (0.0, 0.0, 0);
        }
        if is_free && setup.sky == Sky::default() && cutscene.lights().is_empty() {
            // A work light, so that a scene can be built before it is lit.
            (setup.sky, setup.exposure) = (
                Sky::gradient(Vec3::new(0.62, 0.68, 0.8), Vec3::new(0.07, 0.08, 0.1), Vec3::new(0.04, 0.043, 0.05)),
                0.0,
            );
        }
        Some(Request {
            setup,
            size: (pane.screen.size() * scale).round().as_uvec2().max(UVec2::ONE),
            has_grid: is_free && cutscene.roles().iter().all(|role| role.kind() != RoleKind::Set),
            revision: self.revision,
        })
    }

    /// The scene, with a grid for a floor if the picture is to have one.
    pub fn dress(&mut self, request: &Request) -> &Scene {
        self.scene.drawing_context.lines = if request.has_grid { grid() } else { Vec::new() };
        &self.scene
    }

    pub fn forget(&mut self, file: &Path) {
        self.library.forget(file);
        self.shown = None;
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.library.files()
    }
}

/// Whether equal frames of the two look the same.
fn same_company(a: &Cutscene, b: &Cutscene) -> bool {
    let roles =
        |it: &Cutscene| it.roles().iter().map(|role| (role.model().to_owned(), role.skinning())).collect::<Vec<_>>();
    let light = |light: &Light| (light.kind, light.replaces().map(|(role, node)| (role, node.to_owned())));
    let lights = |it: &Cutscene| it.lights().iter().map(light).collect::<Vec<_>>();
    roles(a) == roles(b) && lights(a) == lights(b)
}

/// A line each metre, fading with distance from the origin. The X and Z axes have their colours.
fn grid() -> Vec<Line> {
    let piece = |across: i32, along: i32, is_x: bool| {
        let point = |along: i32| {
            if is_x { Vec3::new(along as f32, 0.0, across as f32) } else { Vec3::new(across as f32, 0.0, along as f32) }
        };
        let fade = 1.0 - point(along).midpoint(point(along + 1)).length() / GRID as f32;
        let ([red, green, blue], opacity) = match (across, is_x) {
            (0, true) => ([230, 60, 60], 220.0),
            (0, false) => ([60, 120, 240], 220.0),
            _ => ([128; 3], if across % 5 == 0 { 150.0 } else { 70.0 }),
        };
        let color = Color::from_rgba(red, green, blue, (opacity * fade) as u8);
        (fade > 0.0).then(|| Line { begin: point(along).into(), end: point(along + 1).into(), color })
    };
    let places = (-GRID..=GRID).flat_map(|across| (-GRID..GRID).map(move |along| (across, along)));
    places.flat_map(|(across, along)| [true, false].map(|is_x| piece(across, along, is_x))).flatten().collect()
}
