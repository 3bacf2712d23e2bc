//! A line of advice, the skip meter, and a curtain to load behind.

use backlot_player::{Datum, Player, SkipMeter};
use fyrox::core::algebra::Vector2;
use fyrox::core::color::Color;
use fyrox::core::pool::Handle;
use fyrox::dpi::PhysicalSize;
use fyrox::gui::border::{Border, BorderBuilder};
use fyrox::gui::brush::Brush;
use fyrox::gui::formatted_text::WrapMode;
use fyrox::gui::screen::ScreenBuilder;
use fyrox::gui::text::{Text, TextBuilder, TextMessage};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{HorizontalAlignment, Thickness, UiContainer, UserInterface, VerticalAlignment};

#[derive(Debug)]
pub struct Hud {
    ui: Handle<UserInterface>,
    curtain: Handle<Border>,
    advice: Handle<Text>,
    meter: SkipMeter,
}

impl Hud {
    pub fn new(size: PhysicalSize<u32>, interfaces: &mut UiContainer) -> Self {
        let mut ui = UserInterface::new(Vector2::new(size.width as f32, size.height as f32));
        let line = WidgetBuilder::new()
            .with_margin(Thickness::uniform(16.0))
            .with_clip_to_bounds(false)
            .with_foreground(Brush::Solid(Color::WHITE).into());
        let advice = TextBuilder::new(line)
            .with_font_size(20.0.into())
            .with_wrap(WrapMode::Word)
            .with_shadow(true)
            .with_horizontal_text_alignment(HorizontalAlignment::Center)
            .with_vertical_text_alignment(VerticalAlignment::Bottom)
            .build(&mut ui.build_ctx());
        let black = WidgetBuilder::new().with_background(Brush::Solid(Color::BLACK).into());
        let curtain = BorderBuilder::new(black).with_stroke_thickness(Thickness::zero().into());
        let curtain = curtain.build(&mut ui.build_ctx());
        ScreenBuilder::new(WidgetBuilder::new().with_child(curtain).with_child(advice)).build(&mut ui.build_ctx());
        Self { ui: interfaces.add(ui), curtain, advice, meter: SkipMeter::default() }
    }

    /// `None` raises the curtain.
    pub fn show_loading(&self, progress: Option<f32>, interfaces: &UiContainer) {
        let ui = &interfaces[self.ui];
        match progress {
            Some(progress) => ui.send(self.advice, TextMessage::Text(format!("Loading: {:.0}%", progress * 100.0))),
            None => ui.send(self.curtain, WidgetMessage::Visibility(false)),
        }
    }

    pub fn show(&mut self, cutscene: Option<&Player>, is_gate_open: bool, interfaces: &mut UiContainer) {
        let keyed = cutscene.and_then(|player| player.value("advice"));
        let own =
            if is_gate_open { "The gate is open" } else { "Walk to the gate: WASD, the arrows or the left stick" };
        let ui = &mut interfaces[self.ui];
        ui.send(self.advice, TextMessage::Text(keyed.as_ref().and_then(Datum::as_text).unwrap_or(own).into()));
        self.meter.show(cutscene.map_or(0.0, Player::skip_progress), ui);
    }
}
