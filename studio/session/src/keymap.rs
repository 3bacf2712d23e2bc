//! Which keys run which actions.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::str::FromStr;

use crate::canvas::Modifiers;
use crate::paths::about;
use crate::{Action, Outcome, Refusal, Session, actions};

const NAMED: [&str; 15] = [
    "Space",
    "Enter",
    "Escape",
    "Tab",
    "Backspace",
    "Delete",
    "Insert",
    "Home",
    "End",
    "PageUp",
    "PageDown",
    "Left",
    "Right",
    "Up",
    "Down",
];

/// A key with its modifiers, written as `Ctrl+Shift+Z`. The key is a name such as `Space` or `F2`, or the character
/// that it types with no modifier.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Chord {
    pub modifiers: Modifiers,
    pub key: String,
}

impl FromStr for Chord {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let (mut modifiers, mut rest) = (Modifiers::default(), text.trim());
        while let Some((modifier, after)) = rest.split_once('+').filter(|(modifier, _)| !modifier.is_empty()) {
            match modifier.trim().to_lowercase().as_str() {
                "ctrl" => modifiers.control = true,
                "shift" => modifiers.shift = true,
                "alt" => modifiers.alt = true,
                _ => return Err(format!("`{modifier}` is not Ctrl, Shift or Alt").into()),
            }
            rest = after.trim();
        }
        let is_function = rest.strip_prefix(['F', 'f']).is_some_and(|number| matches!(number.parse(), Ok(1..=24u8)));
        match NAMED.iter().find(|name| name.eq_ignore_ascii_case(rest)) {
            Some(&name) => Ok(Self { modifiers, key: name.into() }),
            None if is_function || rest.chars().count() == 1 => Ok(Self { modifiers, key: rest.to_uppercase() }),
            None => Err(format!("`{rest}` is not the name of a key").into()),
        }
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Modifiers { control, shift, alt } = self.modifiers;
        let held = [(control, "Ctrl+"), (shift, "Shift+"), (alt, "Alt+")].into_iter().filter(|(held, _)| *held);
        write!(out, "{}{}", held.map(|(_, name)| name).collect::<String>(), self.key)
    }
}

/// The action table's keys, with the user's changes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Keymap {
    changed: BTreeMap<String, Vec<Chord>>,
}

impl Keymap {
    pub fn chords(&self, action: &Action) -> Vec<Chord> {
        let defaults = || action.keys.iter().filter_map(|keys| keys.parse().ok()).collect();
        self.changed.get(action.id).cloned().unwrap_or_else(defaults)
    }

    pub fn is_changed(&self, action: &Action) -> bool {
        self.changed.contains_key(action.id)
    }

    /// An action's first chord as text, or nothing.
    pub fn describe(&self, action: &Action) -> String {
        self.chords(action).first().map(Chord::to_string).unwrap_or_default()
    }
}

impl Session {
    fn keymap_file(&self) -> Option<&Path> {
        self.storage.surroundings.as_ref()?.keymap.as_deref()
    }

    /// The keys in the user's file, by the ids of their actions.
    fn written_keymap(&self) -> Outcome<BTreeMap<String, Vec<String>>> {
        let Some(file) = self.keymap_file().filter(|file| file.exists()) else { return Ok(BTreeMap::new()) };
        serde_json::from_slice(&std::fs::read(file).map_err(about(file))?).map_err(about(file))
    }

    /// Takes whatever in the user's file can be read, and complains of the first thing that cannot.
    pub(crate) fn read_keymap(&mut self) -> Outcome {
        let Some(file) = self.keymap_file().map(|file| file.display().to_string()) else { return Ok(()) };
        let written = self.written_keymap()?;
        let outcomes = written.into_iter().map(|(id, keys)| {
            Action::find(&id).ok_or_else(|| format!("there is no action `{id}`"))?;
            self.keymap.changed.insert(id, keys.iter().map(|keys| keys.parse()).collect::<Outcome<_>>()?);
            Ok(())
        });
        outcomes.fold(Ok(()), Outcome::and).map_err(|Refusal(why)| format!("{file}: {why}").into())
    }

    /// Gives an action these keys, or with `None` its defaults, and writes the user's file. Any other action of the same
    /// panel loses them. Whatever in the file could not be understood is left there, to be put right.
    pub fn rebind(&mut self, action: &Action, chords: Option<Vec<Chord>>) -> Outcome {
        let mut written = self.written_keymap()?;
        written.remove(action.id);
        match chords {
            Some(chords) => self.keymap.changed.insert(action.id.into(), chords),
            None => self.keymap.changed.remove(action.id),
        };
        let taken = self.keymap.chords(action);
        for other in actions().filter(|other| other.id != action.id && other.within == action.within) {
            let (lost, kept): (Vec<_>, _) =
                self.keymap.chords(other).into_iter().partition(|chord| taken.contains(chord));
            if let Some(lost) = lost.first() {
                self.keymap.changed.insert(other.id.into(), kept);
                self.say(format!("{lost} no longer does \"{}\"", other.short_label()));
            }
        }
        let Some(file) = self.keymap_file() else { return Ok(()) };
        let as_text = |chords: &Vec<Chord>| chords.iter().map(Chord::to_string).collect::<Vec<_>>();
        written.extend(self.keymap.changed.iter().map(|(id, chords)| (id.clone(), as_text(chords))));
        backlot_authoring::write_atomically(file, &serde_json::to_vec_pretty(&written)?).map_err(about(file))
    }

    /// Runs whatever a key is bound to, and says whether anything was.
    pub fn press_key(&mut self, chord: &Chord, is_repeat: bool) -> bool {
        if chord.key == "Escape" && self.cancel_drag() {
            return true;
        }
        if self.is_dragging() && !is_repeat && self.press_in_flight(chord) {
            return true;
        }
        let bound = |within| {
            let here = actions().filter(|action| action.within == within);
            here.filter(|action| self.keymap().chords(action).contains(chord)).find(|action| action.is_enabled(self))
        };
        let action = bound(Some(self.active_panel())).or_else(|| bound(None));
        action.is_some_and(|action| (!is_repeat || action.repeats) && !self.is_dragging() && self.run(action.id))
    }
}
