//! The curve editor's picture.

use backlot_camera_tracks::Ease;
use backlot_timeline::Time;
use glam::{Vec2, vec2};

use super::gesture::Gesture;
use super::plot::{Hit, Plot, Trace};
use super::ride::Ride;
use super::{actions, channels};
use crate::canvas::{Cursor, Drawing, Rect, Region, Tool, icon, palette, text_width};
use crate::places::words;
use crate::tracks::{hint_of, transport_tools, uncrowded};
use crate::{Panel, Session};

/// Pixels from one point of a curve to the next.
const STRIDE: usize = 3;

pub(super) fn draw(session: &mut Session, size: Vec2) -> Drawing {
    session.curves.size = size;
    session.follow_playhead();
    let shown = session.curves.shown.clone();
    let (plot, mut drawing) = (Plot::of(session), Drawing::default());
    let lanes = Rect { max: plot.strip.max, ..plot.area };
    drawing.toolbar(session, plot.toolbar, &tools(session));
    drawing.rect(Rect::new(plot.list.max.x, plot.list.min.y, 1.0, plot.list.height()), palette::SEAM);
    drawing.rect(plot.gutter, palette::WELL);
    drawing.rect(plot.area, palette::WELL);
    drawing.rect(plot.strip, palette::PANEL);
    channels::draw(&mut drawing, session, &plot.subject, plot.list, shown != session.curves.shown);
    if plot.subject.is_empty() {
        plot.ruler.draw(&mut drawing, session, Rect { max: lanes.max.with_y(lanes.min.y), ..lanes });
        plot.ruler.draw_over(&mut drawing, session, Rect { max: lanes.max.with_y(lanes.min.y), ..lanes });
        drawing.clip(None);
        let advice = "Key a property with S or in the inspector, or lay a camera rail.\nIts curve appears here.";
        drawing.empty_state(plot.area, icon::CURVE, "No curves to show", advice);
        return drawing;
    }
    let pointer = session.pointer_in(Panel::Curves);
    let hit = pointer.filter(|_| session.curves.gesture.is_none()).map_or(Hit::Nothing, |at| plot.hit(at));

    plot.ruler.draw(&mut drawing, session, plot.area);
    drawing.clip(Some(plot.area));
    let levels = levels(&plot);
    for &(value, y) in &levels {
        let line = palette::BRIGHT.faded(if value == 0.0 { 0.16 } else { 0.045 });
        drawing.rect(Rect::new(plot.area.min.x, y, plot.area.width(), 1.0), line);
    }
    plot.subject.ride.iter().for_each(|ride| draw_speed(&mut drawing, &plot, ride));
    plot.traces.iter().for_each(|&trace| draw_trace(&mut drawing, &plot, trace));
    plot.ruler.draw_over(&mut drawing, session, lanes);
    drawing.clip(None);
    draw_figures(&mut drawing, &plot, &levels);
    drawing.clip(Some(plot.area));
    draw_keys(&mut drawing, session, &plot, &hit);
    drawing.clip(Some(lanes));
    if let Some(ride) = &plot.subject.ride {
        draw_stations(&mut drawing, session, &plot, ride);
        draw_legend(&mut drawing, &plot, ride);
    }
    pointer.into_iter().for_each(|pointer| draw_gesture(&mut drawing, session, &plot, &hit, pointer));
    drawing.clip(None);
    drawing
}

fn tools(session: &Session) -> Vec<Tool> {
    let ease = actions::ease(session).and_then(|ease| Ease::ALL.iter().position(|other| *other == ease));
    let label = ease.map_or("Ease".into(), |index| words(Ease::NAMES[index]));
    let mut tools = transport_tools(session);
    tools.extend(["curves.automatic", "curves.flat", "curves.broken", "curves.weighted"].map(Tool::Action));
    tools.extend([Tool::Divider, Tool::Action("curves.linear"), Tool::Action("curves.step")]);
    tools.push(Tool::Menu { label, hint: "The way from the selected keys to the next", items: actions::ease_items });
    tools.extend([Tool::Spring, Tool::Action("timeline.snap"), Tool::Action("curves.fit")]);
    tools
}

/// Round values at least 30 pixels apart, with their heights.
fn levels(plot: &Plot) -> Vec<(f64, f32)> {
    let least = plot.per_pixel() * 30.0;
    let power = 10f64.powf(least.log10().floor());
    let step =
        [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|step| *step >= least).unwrap_or(10.0 * power);
    let counts = (plot.values.start / step).ceil() as i64..=(plot.values.end / step).floor() as i64;
    counts.map(|count| (count as f64 * step, plot.y(count as f64 * step).round())).collect()
}

fn draw_figures(drawing: &mut Drawing, plot: &Plot, levels: &[(f64, f32)]) {
    let tracks =
        plot.subject.graphs.iter().map(|graph| &graph.track).chain(plot.subject.ride.iter().map(|ride| &ride.speed));
    let mut units: Vec<_> = tracks.map(|track| track.property.unit).collect();
    units.dedup();
    let unit = if let [unit] = units[..] { unit } else { "" };
    for &(value, y) in levels.iter().filter(|(_, y)| *y > plot.area.min.y + 6.0 && *y < plot.area.max.y - 6.0) {
        let figure = format!("{} {unit}", (value * 1e6).round() / 1e6);
        let rect = Rect::new(plot.gutter.min.x + 2.0, y - 7.0, plot.gutter.width() - 7.0, 14.0);
        drawing.text(rect, figure.trim_end(), palette::DIM.text().small().right());
    }
    drawing.hint(plot.gutter, "Wheel here to zoom the values");
    if plot.subject.ride.is_some() {
        let name = Rect { min: plot.gutter.min.with_y(plot.strip.min.y), ..plot.gutter };
        drawing.rect(name, palette::PANEL);
        drawing.text(name.inset(5.0, 0.0), "Points", palette::DIM.text().small().right());
    }
}

fn columns(plot: &Plot) -> impl Iterator<Item = Time> {
    let axis = plot.ruler.axis;
    (axis.left as i32..axis.right as i32 + STRIDE as i32).step_by(STRIDE).map(move |x| axis.time(x as f32))
}

fn draw_trace(drawing: &mut Drawing, plot: &Plot, trace: Trace) {
    let (graph, axis) = (plot.graph(trace), plot.ruler.axis);
    // A moment before each key too, so that a step is upright.
    let keys = uncrowded(&graph.track, axis).map(|place| graph.track.shown(graph.track.items[place].at));
    let mut times: Vec<_> = columns(plot).chain(keys.flat_map(|at| [at - axis.length(0.25), at])).collect();
    times.sort_unstable();
    let mut points: Vec<_> = times.into_iter().map(|time| plot.point(trace, time)).collect();
    points.dedup_by(|a, b| a.distance(*b) < 0.5);
    drawing.line(points, 1.5, channels::color_of(graph, trace.component));
}

/// The speed that the move really has, which pins scale and the rail's end cuts short.
fn draw_speed(drawing: &mut Drawing, plot: &Plot, ride: &Ride) {
    let (axis, color, zero) = (plot.ruler.axis, palette::of_table("cameras"), plot.y(0.0));
    // Just inside the end, where an even move has not yet stopped.
    let last = (plot.subject.sheet.duration - Time::from_seconds(1e-4)).max(Time::ZERO);
    let times = columns(plot).map(|time| time.clamp(Time::ZERO, last));
    let mut points: Vec<_> = times.map(|time| vec2(axis.x(time).round(), plot.y(ride.speed_at(time)))).collect();
    points.dedup_by(|a, b| a.x == b.x);
    for pair in points.windows(2) {
        drawing.rect(
            Rect::between(vec2(pair[0].x, zero), vec2(pair[1].x, pair[0].y.midpoint(pair[1].y))),
            color.faded(0.13),
        );
    }
    drawing.line(points, 1.2, color);
}

/// Along the top: which curve is which, and whether the move covers the rail.
fn draw_legend(drawing: &mut Drawing, plot: &Plot, ride: &Ride) {
    let (length, covered) = (ride.dolly.rail.length(), ride.distance_at(plot.subject.sheet.duration));
    let (verdict, color) = match ride.dolly.travel.overrun(ride.end.seconds()) {
        Some(overrun) => (format!("runs out at {}", Time::from_seconds(overrun.at)), palette::WARNING),
        None if covered < length - 0.02 => (format!("the move stops {:.2} m short", length - covered), palette::DIM),
        None if ride.speed.items.is_empty() => ("double-click to shape the speed".into(), palette::DIM),
        None => ("all covered".into(), palette::DIM),
    };
    let line = Rect::new(plot.area.min.x, plot.area.min.y + 4.0, plot.area.width() - 38.0, 16.0);
    let mut legend = line.inset(38.0, 0.0);
    let is_overruled = ride.stations.iter().any(|station| station.pin.is_some()) && !ride.speed.items.is_empty();
    let inks = [("As keyed", palette::KEY), ("With the pins", palette::of_table("cameras"))];
    // Each has a ground, since the stems of the stations pass behind.
    for (name, ink) in inks.into_iter().filter(|_| is_overruled) {
        let mut entry = legend.cut_left(text_width(name, 12.0) + 32.0);
        drawing.rect(entry, palette::WELL);
        drawing.rect(entry.cut_left(12.0).inset(0.0, 7.0), ink);
        drawing.text(entry.inset(5.0, 0.0), name, palette::DIM.text().sized(12.0));
    }
    let verdict = format!("{length:.2} m of rail: {verdict}");
    let place = { line }.cut_right(text_width(&verdict, 12.0));
    drawing.rect(place, palette::WELL);
    drawing.text(place, verdict, color.text().sized(12.0).right());
}

fn draw_stations(drawing: &mut Drawing, session: &Session, plot: &Plot, ride: &Ride) {
    let color = palette::of_table("cameras");
    drawing.rect(Rect { max: plot.strip.max.with_y(plot.strip.min.y + 1.0), ..plot.strip }, palette::SEAM);
    let mut last = f32::MIN;
    for station in &ride.stations {
        let (center, is_pinned) = (plot.station(station), station.pin.is_some());
        let point = ride.rail.key("points").index(station.point);
        let is_chosen =
            session.selection().last().is_some_and(|last| last.is_within(&point) || Some(last) == station.pin.as_ref());
        let is_crowded = center.x - last < 12.0 && station.is_reached;
        if !(plot.area.min.x - 9.0..plot.area.max.x + 9.0).contains(&center.x)
            || (is_crowded && !is_pinned && !is_chosen)
        {
            continue;
        }
        last = center.x;
        let ink = if is_chosen {
            palette::BRIGHT
        } else if station.is_reached {
            color
        } else {
            palette::DISABLED
        };
        let stem = Rect::new(center.x - 0.5, plot.area.min.y, 1.0, center.y - plot.area.min.y - 8.0);
        drawing.rect(stem, ink.faded(if is_pinned || is_chosen { 0.7 } else { 0.18 }));
        drawing.disc(center, 8.5, if is_pinned { ink } else { palette::PANEL });
        drawing.ring(center, 8.5, 1.2, ink);
        let rect = Rect::around(center, vec2(24.0, 20.0));
        drawing.text(
            rect,
            station.point.to_string(),
            if is_pinned { palette::SEAM } else { ink }.text().small().bold().centered(),
        );
        let when = session.format_time(ride.speed.shown(station.at));
        let hint = match (is_pinned, station.is_reached) {
            (true, _) => format!("Point {} is pinned at {when}. Drag to move the pin", station.point),
            (false, true) => format!("Point {} is passed at {when}. Drag to pin it to a time", station.point),
            (false, false) => format!("Point {} is never reached. Drag to pin it to a time", station.point),
        };
        drawing.region(Region { rect, hint, cursor: Some(Cursor::Sideways), click: None });
    }
}

fn draw_keys(drawing: &mut Drawing, session: &Session, plot: &Plot, hit: &Hit) {
    for (trace, place, side, end) in plot.handles() {
        let is_hovered = matches!(*hit, Hit::Handle(a, b, c) if (a, b, c) == (trace, place, side));
        drawing.line([plot.key(trace, place), end], 1.0, palette::DIM);
        drawing.disc(end, if is_hovered { 4.5 } else { 3.2 }, palette::TEXT);
        if is_hovered {
            drawing.hint(
                Rect::around(end, Vec2::splat(16.0)),
                "Drag to turn; with Alt to break it, with Ctrl to weight it",
            );
        }
    }
    let mut keys: Vec<_> = plot.keys_in_view().collect();
    keys.sort_by_key(|&(trace, place)| plot.is_picked(trace, place));
    for (trace, place) in keys {
        let (graph, center) = (plot.graph(trace), plot.key(trace, place));
        let is_hovered = matches!(*hit, Hit::Key(a, b) if (a, b) == (trace, place));
        let color =
            if plot.is_picked(trace, place) { palette::BRIGHT } else { channels::color_of(graph, trace.component) };
        drawing.diamond(center, if is_hovered { 6.5 } else { 5.0 }, color);
        if is_hovered {
            drawing.hint(
                Rect::around(center, Vec2::splat(16.0)),
                hint_of(session, &graph.track, &graph.track.items[place]),
            );
        }
    }
}

fn draw_gesture(drawing: &mut Drawing, session: &Session, plot: &Plot, hit: &Hit, pointer: Vec2) {
    let readout = match (&session.curves.gesture, hit, &plot.subject.ride) {
        (Some(Gesture::Marquee { from, .. }), ..) => return drawing.marquee(Rect::between(*from, pointer)),
        (Some(Gesture::Edit(editing)), ..) if editing.has_moved => editing.readout.trim_end().to_owned(),
        (None, Hit::Blank, Some(ride)) => {
            let time = plot.ruler.axis.time(pointer.x).clamp(Time::ZERO, plot.subject.sheet.duration);
            drawing.disc(vec2(plot.ruler.axis.x(time), plot.y(ride.speed_at(time))), 3.5, palette::of_table("cameras"));
            format!("{:.2} m/s, {:.2} m along", ride.speed_at(time), ride.distance_at(time))
        }
        _ => return,
    };
    let size = vec2(text_width(&readout, 11.0) + 14.0, 18.0);
    let corner = (pointer + vec2(12.0, -28.0)).min(plot.area.max - size - 2.0).max(plot.area.min + 2.0).round();
    let tag = Rect { min: corner, max: corner + size };
    drawing.rounded(tag, 4.0, palette::CONTROL);
    drawing.text(tag, readout, palette::BRIGHT.text().small().centered());
}
