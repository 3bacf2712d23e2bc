//! The one text box, which goes wherever something is being typed.

use backlot_session::canvas::{Color, Field, Rect, palette};
use fyrox::core::algebra::Vector2;
use fyrox::core::pool::Handle;
use fyrox::gui::brush::Brush;
use fyrox::gui::text_box::{TextBox, TextBoxBuilder};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{Thickness, UserInterface, VerticalAlignment};

pub(super) struct TextField {
    widget: Handle<TextBox>,
    pub field: Field,
    /// In the window's pixels.
    pub area: Rect,
}

impl TextField {
    /// It has the keyboard, with all of its text selected or else the caret at the end.
    pub fn open(ui: &mut UserInterface, field: Field, area: Rect, scale: f32) -> Self {
        super::fonts::cover(&field.text);
        let brush = |Color([r, g, b, a])| Brush::Solid(fyrox::core::color::Color { r, g, b, a });
        let widget = WidgetBuilder::new()
            .with_desired_position(Vector2::new(area.min.x, area.min.y))
            .with_width(area.width())
            .with_height(area.height())
            .with_draw_on_top(true)
            .with_background(brush(palette::WELL).into())
            .with_foreground(brush(palette::BRIGHT).into());
        let widget = TextBoxBuilder::new(widget)
            .with_text(&field.text)
            .with_font_size((13.0 * scale).round().into())
            .with_padding(Thickness::left((4.0 * scale).round()))
            .with_vertical_text_alignment(VerticalAlignment::Center)
            .with_caret_brush(brush(palette::ACCENT))
            .with_selection_brush(brush(palette::SELECTED))
            .build(&mut ui.build_ctx());
        ui.update_layout(ui.screen_size());
        ui.send(widget, WidgetMessage::Focus);
        while ui.poll_message().is_some() {}
        if !field.is_selected {
            ui[widget].selection_range.set_value_silent(None);
        }
        Self { widget, field, area }
    }

    pub fn text(&self, ui: &UserInterface) -> String {
        ui[self.widget].text()
    }

    pub fn close(self, ui: &mut UserInterface) {
        ui.send(self.widget, WidgetMessage::Remove);
        while ui.poll_message().is_some() {}
    }
}
