//! The one table of everything that the user can ask for. Menus, toolbars, keys, the palette and the manual follow it.

use crate::canvas::Icon;
use crate::{Command, Outcome, Panel, Session};

/// Each part of the studio keeps its rows beside their code. Menus list them in this order.
const TABLES: &[&[Action]] = &[
    crate::storage::ACTIONS,
    crate::dialogs::first_cut::ACTIONS,
    crate::jobs::ACTIONS,
    crate::storage::QUIT,
    crate::editing::ACTIONS,
    crate::editing::clipboard::ACTIONS,
    crate::outliner::ACTIONS,
    crate::editing::keying::ACTIONS,
    crate::adding::ACTIONS,
    crate::adding::air::ACTIONS,
    crate::adding::treatment::ACTIONS,
    crate::playback::ACTIONS,
    crate::dialogue::ACTIONS,
    crate::viewport::ACTIONS,
    crate::tracks::ACTIONS,
    crate::curves::ACTIONS,
    crate::event_log::ACTIONS,
    crate::desk::tabs::ACTIONS,
    crate::dialogs::picker::ACTIONS,
    crate::dialogs::keys::ACTIONS,
];

pub fn actions() -> impl Iterator<Item = &'static Action> {
    TABLES.iter().copied().flatten()
}

#[derive(Clone, Copy, Debug)]
pub struct Action {
    /// Such as `"edit.undo"`. A user's keymap names it, so it does not change.
    pub id: &'static str,
    pub label: &'static str,
    pub menu: Option<Menu>,
    /// Whether a divider comes before it in its menu.
    pub starts_group: bool,
    /// The defaults, such as `"Ctrl+Shift+Z"`.
    pub keys: &'static [&'static str],
    pub icon: Option<Icon>,
    /// Its keys work only with the pointer in this panel, and there they come before any other action's.
    pub within: Option<Panel>,
    /// Whether holding its key runs it again.
    pub repeats: bool,
    run: fn(&mut Session) -> Outcome,
    enabled: fn(&Session) -> bool,
    checked: Option<fn(&Session) -> bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    File,
    Edit,
    Add,
    Play,
    Timeline,
    Camera,
    View,
    Window,
}

impl Menu {
    pub const ALL: [Self; 8] =
        [Self::File, Self::Edit, Self::Add, Self::Play, Self::Timeline, Self::Camera, Self::View, Self::Window];
}

impl Action {
    pub(crate) const fn new(id: &'static str, label: &'static str, run: fn(&mut Session) -> Outcome) -> Self {
        let (menu, icon, within, checked) = (None, None, None, None);
        Self {
            id,
            label,
            menu,
            starts_group: false,
            keys: &[],
            icon,
            within,
            repeats: false,
            run,
            enabled: |_| true,
            checked,
        }
    }

    pub(crate) const fn menu(self, menu: Menu) -> Self {
        Self { menu: Some(menu), ..self }
    }

    pub(crate) const fn starts_group(self) -> Self {
        Self { starts_group: true, ..self }
    }

    pub(crate) const fn keys(self, keys: &'static [&'static str]) -> Self {
        Self { keys, ..self }
    }

    pub(crate) const fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    pub const fn within(self, panel: Panel) -> Self {
        Self { within: Some(panel), ..self }
    }

    pub(crate) const fn repeats(self) -> Self {
        Self { repeats: true, ..self }
    }

    pub(crate) const fn enabled(self, enabled: fn(&Session) -> bool) -> Self {
        Self { enabled, ..self }
    }

    pub(crate) const fn checked(self, checked: fn(&Session) -> bool) -> Self {
        Self { checked: Some(checked), ..self }
    }

    pub fn find(id: &str) -> Option<&'static Self> {
        actions().find(|action| action.id == id)
    }

    pub fn is_enabled(&self, session: &Session) -> bool {
        (self.enabled)(session)
    }

    /// `None` unless it is a switch.
    pub fn is_checked(&self, session: &Session) -> Option<bool> {
        self.checked.map(|checked| checked(session))
    }

    pub fn command(&self) -> Command {
        Command::new(self.run)
    }

    /// With its menu, or else its panel, in front.
    pub fn full_label(&self) -> String {
        let place = self.menu.map(|menu| format!("{menu:?}: ")).or(self.within.map(|panel| format!("{panel:?}: ")));
        format!("{}{}", place.unwrap_or_default(), self.label)
    }

    /// Without the ellipsis that promises a dialog.
    pub fn short_label(&self) -> &'static str {
        self.label.trim_end_matches('…')
    }
}

impl Session {
    /// Runs the action with this id, if it is enabled, and says whether it was. A refusal goes to the status bar.
    pub fn run(&mut self, id: &str) -> bool {
        let action = Action::find(id).filter(|action| action.is_enabled(self));
        action.inspect(|action| action.command().run(self)).is_some()
    }

    /// An action's tooltip.
    pub fn hint_of(&self, action: &Action) -> String {
        match self.keymap().describe(action) {
            keys if keys.is_empty() => action.short_label().into(),
            keys => format!("{}  ({keys})", action.short_label()),
        }
    }
}
