use backlot_player::{Buttons, Library, Player, Reel, Shading, Signal, Speakers, Staging};
use fyrox::core::{pool::Handle, reflect::prelude::*, visitor::prelude::*};
use fyrox::plugin::{Plugin, PluginContext, PluginRegistrationContext, error::GameResult};
use fyrox::{engine::executor::Executor, event_loop::EventLoop, scene::Scene};

#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable, hide_all)]
struct Game {
    scene: Handle<Scene>,
    #[visit(skip)]
    player: Option<Player>,
    #[visit(skip)]
    speakers: Option<Speakers>,
}

impl Plugin for Game {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        Library::default().register(context.resource_manager);
        Ok(())
    }

    fn on_graphics_context_initialized(&mut self, context: PluginContext) -> GameResult {
        self.scene = context.scenes.add(Scene::new());
        let shading = Shading::install(&mut context.graphics_context.as_initialized_mut().renderer)?;
        let loading = context.resource_manager.request::<Reel>("data/intro.cut");
        context.task_pool.spawn_plugin_task(loading, move |reel, game: &mut Game, context| {
            let graph = &mut context.scenes[game.scene].graph;
            let player = Player::start(&reel?.data_ref(), &Staging::default(), graph)?;
            game.player.insert(player).set_shading(&shading);
            Ok(())
        });
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let Some(player) = &mut self.player else { return Ok(()) };
        player.set_buttons(Buttons::of_keyboard(context.input_state));
        player.update(context.dt, &mut context.scenes[self.scene].graph);
        self.speakers.iter_mut().for_each(|speakers| player.sound(speakers));
        for signal in player.signals() {
            match signal {
                Signal::Event(event) => println!("event: {event}"),
                Signal::Finished(_) => context.loop_controller.exit(),
                _ => {}
            }
        }
        Ok(())
    }
}

fn main() {
    let mut executor = Executor::new(Some(EventLoop::new().expect("a display")));
    executor.add_plugin(Game { speakers: Speakers::open().ok(), ..Game::default() });
    executor.run();
}
