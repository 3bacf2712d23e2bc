//! Plays `data/intro.cut` with its role `card` bound to `data/card.glb` as Fyrox's own loader reads it.

use backlot_player::{Library, Player, Shading, SkipMeter, Staging};
use fyrox::core::algebra::Vector2;
use fyrox::core::color::Color;
use fyrox::core::pool::Handle;
use fyrox::core::reflect::prelude::*;
use fyrox::core::visitor::prelude::*;
use fyrox::engine::executor::Executor;
use fyrox::event_loop::EventLoop;
use fyrox::gui::UserInterface;
use fyrox::plugin::error::GameResult;
use fyrox::plugin::{Plugin, PluginContext};
use fyrox::renderer::QualitySettings;
use fyrox::resource::model::{Model, ModelResourceExtension};
use fyrox::scene::Scene;

#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable, hide_all)]
struct Trial {
    scene: Handle<Scene>,
    keeps_stock_shading: bool,
    #[visit(skip)]
    player: Option<Player>,
}

impl Plugin for Trial {
    fn on_graphics_context_initialized(&mut self, context: PluginContext) -> GameResult {
        let mut scene = Scene::new();
        let card = fyrox::core::futures::executor::block_on(context.resource_manager.request::<Model>("data/card.glb"));
        let staging = Staging::default().bind("card", card?.instantiate(&mut scene));
        let reel = Library::default().without(["card"]).open("data/intro.cut")?;
        let player = self.player.insert(Player::start(&reel, &staging, &mut scene.graph)?);
        let graphics = context.graphics_context.as_initialized_mut();
        graphics.renderer.set_quality_settings(&QualitySettings::low())?;
        let shading = Shading::install(&mut graphics.renderer)?;
        match self.keeps_stock_shading {
            true => player.set_overlays(&shading),
            false => player.set_shading(&shading),
        }
        self.scene = context.scenes.add(scene);

        let size = graphics.window.inner_size();
        let mut ui = UserInterface::new(Vector2::new(size.width as f32, size.height as f32));
        SkipMeter::default().with_colors(Color::BLUE, Color::GREEN).show(0.5, &mut ui);
        context.user_interfaces.add(ui);
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        self.player.iter_mut().for_each(|player| player.update(context.dt, &mut context.scenes[self.scene].graph));
        Ok(())
    }
}

pub fn run(keeps_stock_shading: bool) {
    let mut executor = Executor::new(Some(EventLoop::new().expect("a display")));
    executor.add_plugin(Trial { keeps_stock_shading, ..Trial::default() });
    executor.run();
}
