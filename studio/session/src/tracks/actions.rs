//! The timeline's rows of the action table.

use std::ops::Range;

use backlot_authoring::Address;
use backlot_timeline::Time;

use super::axis::Zoom;
use super::layout::Layout;
use super::ruler::ask_time;
use super::sheet::{Pick, Style, Track};
use super::switches::Switch;
use super::units::TimeUnit;
use super::{Timeline, adding, edit, icons};
use crate::canvas::icon;
use crate::{Action, Menu, Outcome, Panel, Session};

const fn row(id: &'static str, label: &'static str, run: fn(&mut Session) -> Outcome) -> Action {
    Action::new(id, label, run).menu(Menu::Timeline)
}

const fn step(id: &'static str, label: &'static str, run: fn(&mut Session) -> Outcome) -> Action {
    Action::new(id, label, run).menu(Menu::Play).repeats()
}

pub(crate) const ACTIONS: &[Action] = &[
    step("timeline.previous_key", "Previous key", |session| go_to_key(session, false))
        .starts_group()
        .keys(&[","])
        .icon(icons::PREVIOUS_KEY),
    step("timeline.next_key", "Next key", |session| go_to_key(session, true)).keys(&["."]).icon(icons::NEXT_KEY),
    step("timeline.previous_shot", "Previous shot or marker", |session| go_to_shot(session, false)).keys(&["Up"]),
    step("timeline.next_shot", "Next shot or marker", |session| go_to_shot(session, true)).keys(&["Down"]),
    Action::new("timeline.loop", "Loop", toggle_loop)
        .menu(Menu::Play)
        .starts_group()
        .keys(&["Ctrl+L"])
        .icon(icons::LOOP)
        .checked(|session| session.transport().looping().is_some()),
    Action::new("timeline.loop_in", "Start the loop here", |session| set_loop_edge(session, true))
        .menu(Menu::Play)
        .keys(&["I"]),
    Action::new("timeline.loop_out", "End the loop here", |session| set_loop_edge(session, false))
        .menu(Menu::Play)
        .keys(&["O"]),
    Action::new("timeline.audible", "Audible scrubbing", |session| flip(&mut session.timeline.hearing.is_off))
        .menu(Menu::Play)
        .icon(icon::SOUND)
        .checked(|session| !session.timeline.hearing.is_off),
    row("timeline.cut_to", "Cut to camera…", adding::ask_camera).keys(&["T"]).icon(icon::SHOT),
    row("timeline.add_clip", "Add clip…", adding::ask_clip).keys(&["A"]).icon(icon::CLIP),
    row("timeline.marker", "Add a marker", adding::add_marker).keys(&["M"]).icon(icon::MARKER),
    row("timeline.split", "Split at the playhead", split).starts_group().keys(&["Ctrl+K"]).icon(icons::SCISSORS),
    row("timeline.earlier", "Nudge a frame earlier", |session| nudge(session, -1)).keys(&["Alt+Left"]).repeats(),
    row("timeline.later", "Nudge a frame later", |session| nudge(session, 1)).keys(&["Alt+Right"]).repeats(),
    row("timeline.insert_time", "Insert time…", |session| ask_insert(session, session.playhead())).keys(&["Insert"]),
    row("timeline.remove_loop", "Remove the loop's time", remove_loop)
        .enabled(|session| session.transport().looping().is_some()),
    row("timeline.ripple_delete", "Delete and close the gap", ripple_delete).keys(&["Shift+Delete"]),
    row("timeline.select_all", "Select all", |session| select_from(session, -Time::LIMIT))
        .starts_group()
        .keys(&["Ctrl+A"])
        .within(Panel::Timeline),
    row("timeline.select_after", "Select from the playhead on", |session| select_from(session, session.playhead())),
    row("timeline.snap", "Snap to keys, cuts and the playhead", |session| flip(&mut session.timeline.snapping))
        .starts_group()
        .icon(icons::MAGNET)
        .checked(|session| session.timeline.snapping),
    row("timeline.ripple", "Ripple: cuts and clip ends move all that follows", |session| {
        flip(&mut session.timeline.rippling)
    })
    .icon(icons::RIPPLE)
    .checked(|session| session.timeline.rippling),
    row("timeline.fit", "Fit the selection, or everything", fit)
        .starts_group()
        .keys(&["F"])
        .icon(icons::FIT)
        .within(Panel::Timeline),
    row("timeline.zoom_in", "Zoom in", |session| zoom(session, 2.0)).keys(&["="]).repeats(),
    row("timeline.zoom_out", "Zoom out", |session| zoom(session, -2.0)).keys(&["-"]).repeats(),
    row("timeline.unmute", "Unmute all", unmute)
        .icon(icons::MUTE)
        .enabled(|session| session.timeline.switches.changes_preview()),
    row("timeline.fold", "Fold or unfold all groups", fold_all),
    row("timeline.seconds", "Show seconds", |session| show(session, TimeUnit::Seconds))
        .starts_group()
        .checked(|session| session.timeline.unit == TimeUnit::Seconds),
    row("timeline.frames", "Show frames", |session| show(session, TimeUnit::Frames))
        .checked(|session| session.timeline.unit == TimeUnit::Frames),
    row("timeline.timecode", "Show timecode", |session| show(session, TimeUnit::Timecode))
        .checked(|session| session.timeline.unit == TimeUnit::Timecode),
];

impl Timeline {
    pub(super) fn fold(&mut self, group: &Address) {
        if !self.folded.remove(group) {
            self.folded.insert(group.clone());
        }
        self.rows = None;
    }
}

impl Session {
    pub(super) fn toggle_switch(&mut self, switch: Switch, id: &Address) -> Outcome {
        self.timeline.switches.toggle(switch, id);
        if switch != Switch::Lock {
            self.recompile();
        }
        Ok(())
    }
}

fn unmute(session: &mut Session) -> Outcome {
    session.timeline.switches.unmute_all();
    session.recompile();
    Ok(())
}

fn flip(flag: &mut bool) -> Outcome {
    *flag = !*flag;
    Ok(())
}

fn show(session: &mut Session, unit: TimeUnit) -> Outcome {
    session.timeline.unit = unit;
    Ok(())
}

/// Among the selected owner's tracks, or all when it has none.
fn go_to_key(session: &mut Session, onward: bool) -> Outcome {
    let sheet = session.sheet();
    let group = session.selection().last().and_then(|last| sheet.group_of(last));
    let own = group.filter(|group| group.tracks.iter().any(|track| !track.items.is_empty()));
    let groups = own.map_or(&sheet.groups[..], std::slice::from_ref);
    go_to_next(session, groups.iter().flat_map(|group| &group.tracks).map(|track| &**track), &[], onward)
}

fn go_to_shot(session: &mut Session, onward: bool) -> Outcome {
    let sheet = session.sheet();
    let tracks = sheet.shots.iter().chain(&sheet.markers).map(|track| &**track);
    go_to_next(session, tracks, &[Time::ZERO, sheet.duration], onward)
}

fn go_to_next<'a>(
    session: &mut Session,
    tracks: impl Iterator<Item = &'a Track>,
    also: &[Time],
    onward: bool,
) -> Outcome {
    let (playhead, duration) = (session.playhead(), session.duration());
    let times =
        tracks.flat_map(|track| track.items.iter().map(|item| track.shown(item.at))).chain(also.iter().copied());
    let ahead = times
        .filter(|time| (Time::ZERO..=duration).contains(time) && *time != playhead && (*time > playhead) == onward);
    let next = ahead.min_by_key(|time| (*time - playhead).ticks().abs());
    session.pause();
    next.into_iter().for_each(|time| session.seek(time));
    Ok(())
}

fn toggle_loop(session: &mut Session) -> Outcome {
    let looping = session.transport().looping();
    let remembered = std::mem::replace(&mut session.timeline.range, looping.clone());
    session.set_loop(looping.is_none().then(|| remembered.unwrap_or(Time::ZERO..session.duration())));
    Ok(())
}

/// The other end is kept if it can be, and otherwise goes to the cutscene's.
fn set_loop_edge(session: &mut Session, is_start: bool) -> Outcome {
    let (here, whole) = (adding::here(session), Time::ZERO..session.duration());
    let Range { start, end } = session.transport().looping().unwrap_or(whole.clone());
    let range = match is_start {
        true => here..if end > here { end } else { whole.end },
        false => (if start < here { start } else { whole.start })..here,
    };
    if range.is_empty() {
        return Err("A loop needs at least one frame".into());
    }
    session.set_loop(Some(range));
    Ok(())
}

/// The selected clips under the playhead; or else the selected owner's; or else all, with the shot.
fn split(session: &mut Session) -> Outcome {
    let (sheet, at, chosen) = (session.sheet(), adding::here(session), session.chosen());
    let is_cut = |track: &Track, place: usize| {
        let (item, at) = (&track.items[place], track.unshown(at));
        let can_split = (track.can_trim() || track.style == Style::Shots) && item.index.is_some() && !track.is_lines();
        can_split && item.at < at && at < item.end && !session.is_locked(&track.id)
    };
    let all = sheet.tracks().flat_map(|track| track.places_in(at..at).map(move |place| (&**track, place)));
    let mut cut: Vec<_> = all.filter(|&(track, place)| is_cut(track, place)).collect();
    let owner = session.selection().last().and_then(|last| sheet.group_of(last));
    let is_owned = |track: &Track, _| owner.is_some_and(|owner| owner.holds(&track.address));
    let is_chosen = |track: &Track, place| chosen.has(track, place);
    let narrowings = [&is_chosen as &dyn Fn(&Track, usize) -> bool, &is_owned];
    if let Some(wanted) = narrowings.into_iter().find(|wanted| cut.iter().any(|&(track, place)| wanted(track, place))) {
        cut.retain(|&(track, place)| wanted(track, place));
    }
    if cut.is_empty() {
        return Err("There is no clip or shot under the playhead to split".into());
    }
    // From the end of each list, so that no split moves what is still to be split.
    cut.sort_by_key(|&(track, place)| std::cmp::Reverse(track.items[place].index));
    let split = |document: &mut _, (track, place): (&Track, usize)| {
        edit::split(document, track, &track.items[place], track.unshown(at))
    };
    session.edit("Split", |document| Ok(cut.iter().try_for_each(|&cut| split(document, cut))?))?;
    let second_part = |&(track, place): &(&Track, usize)| {
        let index = track.items[place].index?;
        let before = cut
            .iter()
            .filter(|(other, place)| other.address == track.address && other.items[*place].index <= Some(index));
        Some(track.address.index(index + before.count()))
    };
    session.select(cut.iter().filter_map(second_part));
    Ok(())
}

fn nudge(session: &mut Session, frames: i64) -> Outcome {
    let (sheet, picks) = (session.sheet(), session.editable_picks());
    let start = super::sheet::extent(&picks).ok_or("Select keys, clips or cuts to nudge")?.start;
    let to = sheet.rate.time_of(sheet.rate.frame_at(sheet.nearest_frame(start)) + frames).max(start.min(Time::ZERO));
    let locked = session.locked_tracks(&sheet);
    let moved = session.edit("Nudge", |document| Ok(edit::shift(document, (&sheet, &locked), &picks, to - start)?))?;
    session.select(moved);
    Ok(())
}

pub(super) fn ask_insert(session: &mut Session, at: Time) -> Outcome {
    let (at, second) = (session.sheet().nearest_frame(at).min(session.duration()), Time::from_seconds(1.0));
    let title = format!("Time to insert at {}", session.format_time(at));
    ask_time(session, &title, second, None, move |session, length| match length < Time::ZERO {
        true => ripple(session, "Remove time", at - length, length),
        false => ripple(session, "Insert time", at, length),
    })
}

fn remove_loop(session: &mut Session) -> Outcome {
    let range = session.transport().looping().unwrap_or_default();
    remove_time(session, range)?;
    session.set_loop(None);
    Ok(())
}

fn ripple_delete(session: &mut Session) -> Outcome {
    let picks = session.editable_picks();
    let spans = picks.iter().flat_map(|pick| pick.items().map(|item| pick.track.span(item)));
    let range =
        spans.reduce(|all, one| all.start.min(one.start)..all.end.max(one.end)).filter(|range| !range.is_empty());
    remove_time(session, range.ok_or("Select the shot or clip whose time should go")?)
}

fn remove_time(session: &mut Session, range: Range<Time>) -> Outcome {
    let (start, end) = (range.start.max(Time::ZERO), range.end.min(session.duration()));
    ripple(session, "Remove time", end, (start - end).min(Time::ZERO))?;
    session.seek(start);
    Ok(())
}

fn ripple(session: &mut Session, label: &str, at: Time, by: Time) -> Outcome {
    let sheet = session.sheet();
    let locked = session.locked_tracks(&sheet);
    session.edit(label, |document| Ok(edit::ripple(document, &sheet, at, by, &locked)?))?;
    if by < Time::ZERO {
        session.select([]);
    }
    Ok(())
}

fn select_from(session: &mut Session, start: Time) -> Outcome {
    let sheet = session.sheet();
    let tracks = sheet.tracks().filter(|track| !session.is_locked(&track.id));
    let picks: Vec<_> = tracks.filter_map(|track| Pick::of(track, |item| track.shown(item.at) >= start)).collect();
    session.select(picks.iter().flat_map(Pick::addresses));
    session.hold_rows();
    Ok(())
}

/// A second time, it goes back to everything.
fn fit(session: &mut Session) -> Outcome {
    let mut fitted = Zoom::default();
    session
        .chosen()
        .extent
        .clone()
        .filter(|extent| !extent.is_empty())
        .into_iter()
        .for_each(|extent| fitted.show(extent));
    session.timeline.zoom = if session.timeline.zoom == fitted { Zoom::default() } else { fitted };
    Ok(())
}

fn zoom(session: &mut Session, notches: f32) -> Outcome {
    let ruler = Layout::of(session).ruler;
    ruler.wheel(session, ruler.axis.x(session.playhead()).min(ruler.axis.right), notches, false);
    Ok(())
}

fn fold_all(session: &mut Session) -> Outcome {
    let sheet = session.sheet();
    let groups = sheet.groups.iter().filter(|_| session.timeline.folded.is_empty());
    session.timeline.folded = groups.map(|group| group.address.clone()).collect();
    session.timeline.rows = None;
    Ok(())
}
