//! Chooses the camera for each line, as a television editor would: wide to begin with, over the shoulder as the talk
//! gets going, close as it comes to a head, and wide again to breathe.

use super::company::Performer;
use super::coverage::{Angle, Crew, Setup};
use super::lines::Beat;
use super::screenplay::{Opening, plain};
use crate::supervisor::cuts::{LEAST_RESIZE, LEAST_TURN, change, side};
use crate::supervisor::subtitles::letters;

/// The most lines from one wider shot to the next.
const ROUND: usize = 9;
/// Letters after which a long speech is given another size of shot.
const STAMINA: f64 = 110.0;
/// The cost of a shot that misses the speaker, or of a cut that breaks a rule.
const FAULT: f32 = 1000.0;
/// Actors sway, so the rules of the supervisor are kept with this much to spare.
const MARGIN: f32 = 1.12;

/// Who says a line, and to whom, as places in the company. Someone alone talks to themselves.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Exchange {
    pub speaker: usize,
    pub listener: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Size {
    Wide,
    Two,
    Over,
    Close,
}

/// One for each beat, or `None` where the speaker is not seen.
pub(super) fn exchanges(beats: &[Beat], company: &[Performer]) -> Vec<Option<Exchange>> {
    let place = |beat: &Beat| {
        company.iter().position(|performer| performer.name == beat.speaker).filter(|_| !beat.is_off_screen)
    };
    let speakers: Vec<_> = beats.iter().map(place).collect();
    let mut exchanges: Vec<Option<Exchange>> = Vec::new();
    for (index, beat) in beats.iter().enumerate() {
        let exchange = speakers[index].map(|speaker| {
            let others = || (0..company.len()).filter(|&other| other != speaker);
            let named = |words: &str| others().find(|&other| plain(words) == plain(&company[other].name));
            let directed =
                beat.direction.split(',').find_map(|part| named(part.split_once("to ")?.1.trim_start_matches("the ")));
            // A name set off by punctuation is said to its owner's face.
            let called = || beat.text.split([',', '.', '!', '?', ':']).find_map(named);
            let continued =
                exchanges.last().copied().flatten().filter(|last| last.speaker == speaker).map(|last| last.listener);
            let around = speakers[..index].iter().rev().chain(&speakers[index..]).flatten().copied();
            let listener = directed
                .or_else(called)
                .or(continued)
                .or_else(|| around.chain(others()).find(|&other| other != speaker));
            Exchange { speaker, listener: listener.unwrap_or(speaker) }
        });
        exchanges.push(exchange);
    }
    exchanges
}

/// The cameras that the exchanges could use, the wide one first.
pub(super) fn angles(exchanges: &[Option<Exchange>]) -> Vec<Angle> {
    let mut angles = vec![Angle::Wide];
    for &Exchange { speaker, listener } in exchanges.iter().flatten() {
        let two = Angle::Two(speaker.min(listener), speaker.max(listener));
        for angle in [two, Angle::Over(speaker, listener), Angle::Close(speaker, listener)] {
            angles.extend((!angles.contains(&angle)).then_some(angle));
        }
    }
    angles
}

/// The setup for each beat, and then for the end. `setups` is not empty.
pub(super) fn edit(crew: &Crew, setups: &[Setup], beats: &[Beat], exchanges: &[Option<Exchange>]) -> Vec<usize> {
    let sizes = sizes(beats, exchanges, crew.company.len());
    // The cheapest edit so far that ends on each setup, and for each beat the setup before.
    let mut totals: Vec<f32> =
        setups.iter().map(|setup| if setup.angle == Angle::Wide { 0.0 } else { FAULT }).collect();
    let mut trails = Vec::new();
    for index in 0..=beats.len() {
        let (exchange, axes) = (exchanges.get(index).copied().flatten(), axes(exchanges, index));
        let best = |to: usize| {
            let step = |from: usize| match from == to {
                true => 0.0,
                false if index == 0 || !is_good_cut(crew, [&setups[from], &setups[to]], &axes) => FAULT,
                false => 0.2,
            };
            let ways = (0..setups.len()).map(|from| (totals[from] + step(from), from));
            let (total, from) = ways.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
            (total + misfit(&setups[to], exchange, sizes.get(index).copied().unwrap_or(Some(Size::Wide))), from)
        };
        let (next, trail): (Vec<_>, Vec<_>) = (0..setups.len()).map(best).unzip();
        totals = next;
        trails.push(trail);
    }
    let last = (0..setups.len()).min_by(|&a, &b| totals[a].total_cmp(&totals[b])).unwrap_or_default();
    let mut chosen = vec![last];
    trails[1..].iter().rev().for_each(|trail| chosen.push(trail[chosen[chosen.len() - 1]]));
    chosen.reverse();
    chosen
}

/// The size that each beat asks for. One that is off screen asks for none.
fn sizes(beats: &[Beat], exchanges: &[Option<Exchange>], company: usize) -> Vec<Option<Size>> {
    let mut sizes: Vec<Option<Size>> = Vec::new();
    let (mut held, mut since_wide) = (0.0, 0);
    for passage in beats.chunk_by(|_, next| next.opening == Opening::None) {
        let round = passage.len().div_ceil(passage.len().div_ceil(ROUND));
        for (place, beat) in passage.iter().enumerate() {
            let (index, step) = (sizes.len(), place % round);
            let (last, exchange) = (sizes.last().copied().flatten(), exchanges[index]);
            let goes_on = index > 0 && exchanges[index - 1] == exchange && place > 0;
            let is_newcomer =
                exchanges[..index].iter().flatten().all(|old| Some(old.speaker) != exchange.map(|new| new.speaker));
            let size = match last {
                _ if index == 0 || matches!(beat.opening, Opening::Scene(_)) => Size::Wide,
                Some(size) if goes_on && held < STAMINA => size,
                Some(Size::Close) if goes_on => Size::Over,
                Some(Size::Over) if goes_on => Size::Close,
                _ if step == 0 && since_wide > 1 && company > 2 && place == 0 => Size::Wide,
                _ if since_wide > 1 && (step == 0 || (is_newcomer && company > 2)) => Size::Two,
                _ if step as f32 >= 0.55 * round.max(4) as f32 || (beat.text.ends_with('!') && since_wide > 2) => {
                    Size::Close
                }
                _ => Size::Over,
            };
            held = letters(&beat.text) + if goes_on && last == Some(size) { held } else { 0.0 };
            since_wide = if matches!(size, Size::Wide | Size::Two) { 0 } else { since_wide + 1 };
            sizes.push(exchange.map(|_| size));
        }
    }
    sizes
}

fn misfit(setup: &Setup, exchange: Option<Exchange>, wanted: Option<Size>) -> f32 {
    let (size, seen, other) = match setup.angle {
        Angle::Wide => (Size::Wide, None, None),
        Angle::Two(a, b) if exchange.is_some_and(|exchange| exchange.speaker == b) => (Size::Two, Some(b), Some(a)),
        Angle::Two(a, b) => (Size::Two, Some(a), Some(b)),
        Angle::Over(seen, near) => (Size::Over, Some(seen), Some(near)),
        Angle::Close(seen, to) => (Size::Close, Some(seen), Some(to)),
    };
    let casting = match exchange {
        Some(exchange) if seen.is_some_and(|seen| seen != exchange.speaker) => FAULT,
        Some(exchange) if other.is_some_and(|other| other != exchange.listener) => 1.3,
        _ => 0.0,
    };
    casting + wanted.map_or(0.0, |wanted| (wanted as usize).abs_diff(size as usize) as f32 + 0.3 * setup.cost)
}

/// The pairs whose line a cut before this beat could be judged by: the speakers on either side of it, or one who
/// speaks on with whoever spoke before and after.
fn axes(exchanges: &[Option<Exchange>], index: usize) -> Vec<[usize; 2]> {
    let before = || exchanges[..index].iter().rev().flatten().map(|exchange| exchange.speaker);
    let after = || exchanges[index..].iter().flatten().map(|exchange| exchange.speaker);
    match (before().next(), after().next()) {
        (Some(last), Some(next)) if last != next => vec![[last, next]],
        (Some(speaker), _) | (_, Some(speaker)) => {
            let others = [before().find(|&other| other != speaker), after().find(|&other| other != speaker)];
            others.into_iter().flatten().map(|other| [speaker, other]).collect()
        }
        (None, None) => Vec::new(),
    }
}

fn is_good_cut(crew: &Crew, setups: [&Setup; 2], axes: &[[usize; 2]]) -> bool {
    let [from, to] = setups.map(|setup| &setup.view);
    let keeps_to = |&[a, b]: &[usize; 2]| {
        let [before, after] = [from, to].map(|view| side(crew.company[a].face(), crew.company[b].face(), view.eye));
        before * after > 0.0
    };
    let may_lead = |setup: &Setup, index: usize| match setup.angle {
        Angle::Wide | Angle::Two(..) => (0.0..1.0).contains(&setup.view.project(crew.company[index].face()).x),
        Angle::Over(seen, _) | Angle::Close(seen, _) => seen == index,
    };
    let jumps = |index: usize| {
        let (turn, resize) = change(crew.company[index].face(), [from, to].map(|view| (view.eye, view.focal_length)));
        setups.iter().all(|setup| may_lead(setup, index))
            && turn < MARGIN * LEAST_TURN
            && resize < MARGIN * LEAST_RESIZE
    };
    axes.iter().all(keeps_to) && !(0..crew.company.len()).any(jumps)
}
