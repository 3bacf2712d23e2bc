//! Edits that reach across the whole document. The schema says which values are names, times and paths, so they cover
//! every kind of track.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use backlot_timeline::{FrameRate, Time};

use super::{Address, Document, EditError, Step, Table, Value};
use crate::paths::{real, rebase, with_separators};
use crate::read::{is_name, leaf};
use crate::schema::{Kind, Limits, Property, Referent, Slot, TARGETS, Timing};
use crate::tracks::treatment::shader_homes;

impl Document {
    /// Gives an entry such as `cameras.crane` another name, in its place, and makes every reference to it follow.
    pub fn rename(&mut self, address: &Address, name: &str) -> Result<(), EditError> {
        let (Some((holder, Step::Key(old))), Some(_)) = (address.split_last(), self.get(address)) else {
            return Err(EditError::Missing(address.clone()));
        };
        if &**old == name {
            return Ok(());
        }
        if !is_name(name) {
            return Err(EditError::BadName(name.into()));
        }
        let table = if let [Step::Key(table)] = holder.steps()[..] { &**table } else { "" };
        let is_target = TARGETS.contains(&table);
        let rivals = TARGETS.iter().filter(|_| is_target).map(|table| Address::default().key(table));
        let mut wanted = rivals.chain([holder.clone()]).map(|holder| holder.key(name));
        if let Some(taken) = wanted.find(|wanted| self.get(wanted).is_some()) {
            return Err(EditError::Taken(taken));
        }
        self.rename_key(address, name)?;
        let before = self.root.clone();
        let is_role =
            |name: &str| TARGETS.iter().any(|table| before.get(table).is_some_and(|roles| roles.get(name).is_some()));
        self.rewrite(|kind, value| {
            let refers = match kind {
                // A shot names a nested cutscene's camera as `cutscene/camera`.
                Kind::Reference(Referent::Entry(_)) if value.as_text()?.contains('/') => table == "cutscenes",
                Kind::Reference(Referent::Entry(referred)) => *referred == table,
                Kind::Reference(Referent::Target) => is_target,
                _ => false,
            };
            let written = value.as_text().filter(|_| refers)?;
            let (rest, first) = (written.strip_prefix(&**old)?, written.split('/').next()?);
            // A set's pieces are called `set.piece`.
            let is_piece = is_target && rest.starts_with('.') && !is_role(first);
            (first == &**old || is_piece).then(|| format!("{name}{rest}").into())
        });
        self.follow_unmarked(holder, old, name)
    }

    fn rename_key(&mut self, address: &Address, name: &str) -> Result<(), EditError> {
        self.change(address, |holder, step| {
            let (index, _) = holder.child(step)?;
            let Value::Table(table) = holder else { return None };
            Arc::make_mut(table).0[index].0 = name.into();
            Some(())
        })
    }

    /// The references that the schema cannot mark as such: an actor's label in subtitles, and a camera's active take.
    fn follow_unmarked(&mut self, holder: &Address, old: &str, name: &str) -> Result<(), EditError> {
        let top = Address::default();
        let labels = top.key("subtitles").key("speakers");
        let take = holder.split_last().map(|(camera, _)| camera).filter(|camera| camera.key("takes") == *holder);
        match take.map(|camera| camera.key("take")) {
            Some(take) if self.get(&take).and_then(Value::as_text) == Some(old) => self.set(&take, name),
            _ if *holder != top.key("actors") || self.get(&labels.key(name)).is_some() => Ok(()),
            _ if self.get(&labels.key(old)).is_some() => self.rename_key(&labels.key(old), name),
            _ => Ok(()),
        }
    }

    /// After an edit of `before`: a light that was kept to a shot stays with it, if that was renamed.
    pub(super) fn follow_renamed_shots(&mut self, before: &Self) {
        let names = |document: &Self| -> Vec<Option<Value>> {
            document.root().items("shots").iter().map(|shot| shot.get("name").cloned()).collect()
        };
        let (old, new) = (names(before), names(self));
        if old == new || old.len() != new.len() {
            return;
        }
        let renamed = |name: &Value| {
            let shot = old.iter().position(|old| old.as_ref() == Some(name))?;
            new[shot].clone().filter(|_| !new.contains(&old[shot]) && !old.contains(&new[shot]))
        };
        let lights = self.root().get("lights").cloned();
        for (light, table) in lights.iter().filter_map(Value::as_table).flat_map(Table::iter) {
            let list = Address::default().key("lights").key(light).key("shots");
            for (index, name) in table.items("shots").iter().enumerate() {
                _ = renamed(name).map(|name| self.set(&list.index(index), name));
            }
        }
    }

    /// The time that is written at an address, in any notation. An anchored one is as it falls in the document's language.
    pub fn time(&self, address: &Address) -> Option<Time> {
        let value = self.get(address)?;
        if value.as_table().is_some() {
            return Some(self.own_entry(address)).filter(|entry| entry != address).and_then(|entry| self.time(&entry));
        }
        read_time(value, self.frame_rate()).or_else(|| self.anchored_time(address))
    }

    /// Writes a time in the notation of the one that it replaces, where that can say it exactly. An anchored
    /// one keeps its anchor, and gets another offset.
    pub fn set_time(&mut self, address: &Address, time: Time) -> Result<(), EditError> {
        if !time.is_within_limit() {
            return Err(EditError::BadTime(format!("{time} is beyond the limit of 24 hours")));
        }
        let address = &self.own_entry(address);
        let value = self.rehung(address, time).unwrap_or_else(|| {
            let like = self.get(address).filter(|like| read_time(like, self.frame_rate()).is_some());
            write_time(time, like, self.frame_rate())
        });
        self.set(address, value)
    }

    /// Opens a gap: everything that is timed at or after `at` comes `length` later, and the cutscene is that much longer.
    pub fn insert_time(&mut self, at: Time, length: Time) -> Result<(), EditError> {
        let address = Address::default().key("duration");
        let duration = self.time(&address).ok_or_else(|| EditError::Missing(address.clone()))?;
        if length <= Time::ZERO || !(Time::ZERO..=duration).contains(&at) {
            return Err(EditError::BadTime(format!("cannot insert {length} at {at} in a cutscene of {duration}")));
        }
        let anchored = self.anchored_moments().into_iter().filter(|(_, time)| *time >= at);
        let mut edited = self.clone();
        edited.together(|edited| {
            let mut later = [(address, duration)].into_iter().chain(anchored);
            later.try_for_each(|(address, time)| edited.set_time(&address, time + length))?;
            edited.delay_plain_times(at, length);
            Ok(())
        })?;
        *self = edited;
        Ok(())
    }

    fn delay_plain_times(&mut self, at: Time, length: Time) {
        let rate = self.frame_rate();
        self.rewrite(|kind, value| {
            if let (Kind::Table(properties), Value::Table(table), Time::ZERO) = (kind, value, at) {
                // An `at` that is left out means zero, which is about to move.
                let is_implied = |property: &&Property| property.kind == Kind::Time && property.default.is_some();
                let implied =
                    properties.iter().filter(is_implied).find(|property| table.get(property.name).is_none())?;
                let mut table = Table::clone(table);
                table.set(implied.name.into(), write_time(length, None, rate));
                return Some(Value::Table(table.into()));
            }
            let time = read_time(value, rate).filter(|time| matches!(kind, Kind::Time) && *time >= at)?;
            Some(write_time(time + length, Some(value), rate))
        });
    }

    /// Makes this the file at `path`, as for "save as". Relative paths are rewritten to lead to the same files,
    /// and the name of a project's own shader becomes its path.
    pub fn relocate(&mut self, path: impl Into<PathBuf>) {
        let from = real(self.folder());
        self.path = Arc::<Path>::from(path.into());
        let to = real(self.folder());
        self.rewrite(|kind, value| {
            let written = value.as_text().filter(|_| from != to)?;
            let path = match shader_homes(kind, written) {
                Some(homes) => homes.into_iter().find(|home| from.join(home).is_file())?,
                None => matches!(kind, Kind::File(_)).then(|| with_separators(written))?,
            };
            Some(rebase(&path, &from, &to).into())
        });
    }

    /// Its `fps`. The default rate stands in for one that cannot be read.
    pub fn frame_rate(&self) -> FrameRate {
        Timing::read(&self.root).frame_rate
    }

    /// Offers each value that the schema knows to `change`, after those inside it.
    pub(crate) fn rewrite(&mut self, change: impl Fn(&Kind, &Value) -> Option<Value>) {
        if let Some(root) = rewritten(&self.root, Slot::top(), &change) {
            self.root = root;
        }
    }
}

/// `None` when nothing changed, so that what is untouched stays shared.
fn rewritten(value: &Value, slot: Slot, change: &impl Fn(&Kind, &Value) -> Option<Value>) -> Option<Value> {
    let mut copy = None;
    for (index, (step, child)) in value.children().enumerate() {
        let Some(child) = slot.child(Some(value), &step).and_then(|slot| rewritten(child, slot, change)) else {
            continue;
        };
        copy.get_or_insert_with(|| value.clone()).replace_child(index, child);
    }
    change(slot.kind(Some(value)), copy.as_ref().unwrap_or(value)).or(copy)
}

pub(crate) fn read_time(value: &Value, rate: FrameRate) -> Option<Time> {
    leaf::time(value, &Kind::Time, Limits::default(), rate).ok()
}

pub(crate) fn write_time(time: Time, like: Option<&Value>, rate: FrameRate) -> Value {
    // Ten decimals tell any two ticks apart.
    let rounded = |decimals: i32| (time.seconds() * 10f64.powi(decimals)).round() / 10f64.powi(decimals);
    let decimals = (0..10).find(|&decimals| Time::from_seconds(rounded(decimals)) == time).unwrap_or(10);
    let (seconds, frame) = (rounded(decimals), rate.frame_at(time));
    let written = like.and_then(Value::as_text).unwrap_or_default().trim_end();
    let on_frame = rate.time_of(frame) == time;
    if on_frame && written.contains([':', ';']) {
        let drop_frame = rate.drop_frame_timecode(time).filter(|_| written.contains(';'));
        drop_frame.unwrap_or_else(|| rate.timecode(time)).into()
    } else if on_frame && (decimals > 3 || written.ends_with(['f', 'F'])) {
        format!("{frame}f").into()
    } else if let Some(Value::Number(_)) = like {
        seconds.into()
    } else {
        format!("{seconds}s").into()
    }
}
