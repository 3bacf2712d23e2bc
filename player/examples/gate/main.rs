//! A small Fyrox game: walk into a trigger, watch the cutscene or skip it, and leave by the gate that it opens.
//!
//! `./run game` fills a `data` folder for it and starts it.

mod controls;
mod hero;
mod hud;
mod level;

use backlot_player::{Library, Player, Reel, Rehearsal, ShadedCamera, Shading, Signal, Speakers, Staging, Tripwire};
use fyrox::core::pool::Handle;
use fyrox::core::reflect::prelude::*;
use fyrox::core::visitor::prelude::*;
use fyrox::engine::executor::Executor;
use fyrox::event_loop::EventLoop;
use fyrox::plugin::error::{GameError, GameResult};
use fyrox::plugin::{Plugin, PluginContext, PluginRegistrationContext};
use fyrox::renderer::QualitySettings;
use fyrox::resource::model::{Model, ModelResource};
use fyrox::scene::Scene;
use fyrox::scene::graph::Graph;

use self::controls::Controls;
use self::hero::Hero;
use self::hud::Hud;
use self::level::Level;

#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable, hide_all)]
struct Game {
    scene: Handle<Scene>,
    /// `None` while it loads.
    #[visit(skip)]
    world: Option<World>,
}

#[derive(Debug)]
struct World {
    staging: Staging,
    hero: Hero,
    camera: ShadedCamera,
    controls: Controls,
    hud: Hud,
    shading: Shading,
    speakers: Option<Speakers>,
    reel: Reel,
    /// It runs behind the loading screen, so that the cutscene itself never waits for a shader.
    rehearsal: Option<Rehearsal>,
    tripwire: Tripwire,
    cutscene: Option<Player>,
    /// What the game has learned from the cutscene's events.
    is_gate_open: bool,
}

impl Plugin for Game {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        // The game has these three already, so the cutscene need not read them again.
        Library::default().without(["courtyard", "gate", "fox"]).register(context.resource_manager);
        Ok(())
    }

    fn on_graphics_context_initialized(&mut self, context: PluginContext) -> GameResult {
        let reel = context.resource_manager.request::<Reel>("data/gate.cut");
        let clips = context.resource_manager.request::<Model>("data/fox.glb");
        let loading = async move { (reel.await, clips.await) };
        context.task_pool.spawn_plugin_task(loading, |(reel, clips), game: &mut Game, context| {
            let (reel, mut scene) = (reel?.data_ref().clone(), Scene::new());
            game.world = Some(World::new(reel, &clips?, &mut scene.graph, context)?);
            game.scene = context.scenes.add(scene);
            Ok(())
        });
        Ok(())
    }

    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        let Some(World { rehearsal, hud, .. }) = &mut self.world else { return Ok(()) };
        let Some(running) = rehearsal else { return Ok(()) };
        let progress = running.step(&mut context.scenes[self.scene].graph);
        hud.show_loading(progress, context.user_interfaces);
        if progress.is_none() {
            *rehearsal = None;
            println!("gate: ready");
        }
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let Some(world) = self.world.as_mut().filter(|world| world.rehearsal.is_none()) else { return Ok(()) };
        let graph = &mut context.scenes[self.scene].graph;
        let (stick, buttons) = world.controls.read(context.input_state);

        if world.cutscene.is_none() {
            world.hero.walk(stick, context.dt, graph);
            if world.tripwire.step(world.reel.cutscene(), world.hero.position(graph)).is_some() {
                world.start_cutscene(graph)?;
            }
        }
        if let Some(player) = &mut world.cutscene {
            player.set_buttons(buttons);
            player.update(context.dt, graph);
            world.speakers.iter_mut().for_each(|speakers| player.sound(speakers));
            player.signals().for_each(|signal| world.hear(signal));
        }
        world.camera.update(graph);
        world.hud.show(world.cutscene.as_ref(), world.is_gate_open, context.user_interfaces);

        if world.hero.position(graph).z < level::OUTSIDE {
            println!("gate: outside");
            context.loop_controller.exit();
            self.world = None;
        }
        Ok(())
    }

    fn on_game_error(&mut self, context: &mut PluginContext, error: &GameError) -> bool {
        eprintln!("error: {}", error.kind);
        context.loop_controller.exit();
        true
    }
}

impl World {
    fn new(
        reel: Reel,
        clips: &ModelResource,
        graph: &mut Graph,
        context: &mut PluginContext,
    ) -> Result<Self, GameError> {
        let graphics = context.graphics_context.as_initialized_mut();
        graphics.window.set_title("The gate");
        // Backlot draws this game's pictures, so Fyrox's own passes should cost as little as they can.
        graphics.renderer.set_quality_settings(&QualitySettings::low())?;
        let shading = Shading::install(&mut graphics.renderer)?;
        let mut library = Library::default();
        let (level, hero) = (Level::new(&mut library, graph)?, Hero::new(&mut library, clips, graph)?);
        let staging = Staging::default()
            .bind("courtyard", level.courtyard)
            .bind("gate", level.gate)
            .bind("fox", hero.model)
            .dim(level.sun);
        let camera = ShadedCamera::new(hero.camera, &shading, &reel, &staging, graph);
        let mut player = Player::start(&reel, &staging, graph)?;
        player.set_shading(&shading);
        Ok(Self {
            camera,
            rehearsal: Some(Rehearsal::new(player)),
            controls: Controls::new(),
            hud: Hud::new(graphics.window.inner_size(), context.user_interfaces),
            speakers: Speakers::open().ok(),
            tripwire: Tripwire::default(),
            cutscene: None,
            is_gate_open: false,
            staging,
            hero,
            shading,
            reel,
        })
    }

    fn start_cutscene(&mut self, graph: &mut Graph) -> GameResult {
        self.hero.walk(Default::default(), 0.0, graph);
        self.cutscene.insert(Player::start(&self.reel, &self.staging, graph)?).set_shading(&self.shading);
        println!("gate: started");
        Ok(())
    }

    fn hear(&mut self, signal: Signal) {
        match signal {
            Signal::Event(event) => {
                println!("gate: event {event}");
                self.is_gate_open |= event.name == "gate_opened";
            }
            Signal::Hold(hold) => println!("gate: waiting on {}", hold.name),
            Signal::Finished(ending) => {
                println!("gate: {ending:?}");
                self.cutscene = None;
            }
            _ => {}
        }
    }
}

pub fn main() {
    let mut executor = Executor::new(Some(EventLoop::new().expect("a display")));
    executor.add_plugin(Game::default());
    executor.run();
}
