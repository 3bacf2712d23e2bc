//! An ordinary Fyrox game that plays one export and quits: `game intro.cut [--stock]`.

use backlot_player::{Library, Player, Reel, Shading, Speakers};
use fyrox::core::pool::Handle;
use fyrox::core::reflect::prelude::*;
use fyrox::core::visitor::prelude::*;
use fyrox::engine::executor::Executor;
use fyrox::event_loop::EventLoop;
use fyrox::plugin::error::GameResult;
use fyrox::plugin::{Plugin, PluginContext};
use fyrox::scene::Scene;

#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable, hide_all)]
struct Game {
    scene: Handle<Scene>,
    /// Keeps Fyrox's own shading.
    stock: bool,
    #[visit(skip)]
    intro: Option<Reel>,
    #[visit(skip)]
    player: Option<Player>,
    #[visit(skip)]
    speakers: Option<Speakers>,
}

impl Plugin for Game {
    fn on_graphics_context_initialized(&mut self, context: PluginContext) -> GameResult {
        let Some(intro) = self.intro.take() else { return Ok(()) };
        self.scene = context.scenes.add(Scene::new());
        let player = self.player.insert(Player::new(intro, &mut context.scenes[self.scene].graph));
        if !self.stock {
            player.set_shading(&Shading::install(&mut context.graphics_context.as_initialized_mut().renderer)?);
        }
        player.play();
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let Some(player) = &mut self.player else { return Ok(()) };
        let graph = &mut context.scenes[self.scene].graph;
        for event in player.update(context.dt, graph) {
            println!("event: {}", event.name);
        }
        if let Some(speakers) = &mut self.speakers {
            player.sound(speakers);
        }
        if let Some(finished) = self.player.take_if(|player| player.transport().is_finished()) {
            finished.remove(graph);
            context.loop_controller.exit();
        }
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let file = std::env::args().nth(1).ok_or("name a .cut file to play")?;
    let intro = Library::default().open(file).map_err(|error| error.to_string())?;
    let stock = std::env::args().any(|argument| argument == "--stock");
    let mut executor = Executor::new(Some(EventLoop::new()?));
    executor.add_plugin(Game { stock, intro: Some(intro), speakers: Speakers::open().ok(), ..Game::default() });
    executor.run();
    Ok(())
}
