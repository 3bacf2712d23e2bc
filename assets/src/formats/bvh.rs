//! Biovision motion capture: a skeleton and one clip.
//!
//! The format states neither a unit nor an up axis, so the numbers are taken as they are, as Blender takes them.

use std::path::Path;

use glam::{DQuat, DVec3, Vec3};

use crate::error::{Result, damaged, require};
use crate::text::{number, numbered_lines, quoted};
use crate::{Channel, Clip, Model, Node, Property, limits};

/// One column of the motion table.
#[derive(Clone, Copy)]
struct Column {
    node: usize,
    property: Property,
    axis: usize,
}

pub(crate) fn read(text: &str, path: &Path, model: &mut Model) -> Result<()> {
    let mut words = Words { lines: numbered_lines(text), line: 1, rest: "" };
    let (columns, frames, frame_time) = header(&mut words, &mut model.nodes).map_err(|error| {
        let at_end = words.rest.is_empty() && words.lines.all(|(_, line)| is_blank(line));
        let cause = if at_end { damaged!("the file is truncated: it ends before its motion") } else { error };
        cause.at(format!("line {}", words.line))
    })?;
    let table = motion(words.lines, columns.len(), frames)?;
    if table.is_empty() {
        return Ok(());
    }
    let rows = table.len() / columns.len();
    if rows > frames {
        model.warn(format!("it says that it has {frames} frames but has {rows}; all are used"));
    }
    let times: Vec<_> = (0..rows).map(|frame| (frame as f64 * frame_time) as f32).collect();
    let mut channels = Vec::new();
    let mut first = 0;
    for own in columns.chunk_by(|a, b| a.node == b.node) {
        let node = own[0].node;
        for property in [Property::Translation, Property::Rotation, Property::Scale] {
            if own.iter().any(|column| column.property == property) {
                let mut values = Vec::new();
                for row in table.chunks_exact(columns.len()) {
                    let cells = own.iter().zip(&row[first..]).filter(|(column, _)| column.property == property);
                    push_key(property, cells.map(|(c, &value)| (c.axis, value)), &model.nodes[node], &mut values);
                }
                channels.push(Channel::linear(node, property, times.clone(), values));
            }
        }
        first += own.len();
    }
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    model.clips.push(Clip { name, duration: 0.0, channels });
    Ok(())
}

/// Turns apply in the order of their columns. A position replaces the joint's offset along its axis.
fn push_key(property: Property, cells: impl Iterator<Item = (usize, f32)>, node: &Node, values: &mut Vec<f32>) {
    if property == Property::Rotation {
        let turns =
            cells.map(|(axis, degrees)| DQuat::from_axis_angle(DVec3::AXES[axis], f64::from(degrees).to_radians()));
        values.extend(turns.product::<DQuat>().as_quat().to_array());
    } else {
        let mut vector = if property == Property::Scale { Vec3::ONE } else { node.rest.translation };
        cells.for_each(|(axis, value)| vector[axis] = value);
        values.extend(vector.to_array());
    }
}

/// The columns, the stated number of frames and the seconds between them.
fn header<'a>(
    words: &mut Words<'a, impl Iterator<Item = (usize, &'a str)>>,
    nodes: &mut Vec<Node>,
) -> Result<(Vec<Column>, usize, f64)> {
    words.expect("HIERARCHY")?;
    let (mut columns, mut open) = (Vec::new(), Vec::<usize>::new());
    loop {
        let word = words.next()?;
        match (word.to_ascii_uppercase().as_str(), open.last().copied()) {
            (kind @ ("ROOT" | "JOINT" | "END"), parent) => {
                limits::at_most(open.len() + 1, limits::DEPTH, "levels of nested joints")?;
                limits::at_most(nodes.len() + 1, limits::NODES, "joints")?;
                let written = words.name();
                let name = match parent {
                    Some(parent) if kind == "END" => {
                        format!("{}_end", nodes[parent].name.chars().take(200).collect::<String>())
                    }
                    _ => written.to_owned(),
                };
                words.expect("{")?;
                open.push(nodes.len());
                nodes.push(Node { name, parent, ..Node::default() });
            }
            ("OFFSET", Some(node)) => {
                let mut coordinate = || number::<f32>(words.next()?);
                nodes[node].rest.translation = Vec3::new(coordinate()?, coordinate()?, coordinate()?);
            }
            ("CHANNELS", Some(node)) => {
                for _ in 0..count(words.next()?, "channels")? {
                    columns.push(column(words.next()?, node)?);
                }
            }
            ("}", Some(_)) => drop(open.pop()),
            ("MOTION", None) if !nodes.is_empty() => break,
            ("MOTION", Some(node)) => return Err(damaged!("joint {:?} has no closing brace", nodes[node].name)),
            (_, None) => return Err(damaged!("expected ROOT or MOTION, found {}", quoted(word))),
            _ => return Err(damaged!("expected OFFSET, CHANNELS, JOINT, End Site or }}, found {}", quoted(word))),
        }
    }
    words.expect("Frames")?;
    let frames = count(words.next()?, "frames")?;
    words.expect("Frame")?;
    words.expect("Time")?;
    let frame_time: f64 = number(words.next()?)?;
    require!(frame_time > 0.0 || frames < 2, "the frame time is {frame_time}, and must be above 0");
    Ok((columns, frames, frame_time))
}

fn count(word: &str, noun: &str) -> Result<usize> {
    word.parse().map_err(|_| damaged!("{} is not a number of {noun}", quoted(word)))
}

fn column(word: &str, node: usize) -> Result<Column> {
    let unknown = || damaged!("{} is not a channel such as Xposition or Zrotation", quoted(word));
    let name = word.to_ascii_lowercase();
    let axis = ['x', 'y', 'z'].iter().position(|&letter| name.starts_with(letter)).ok_or_else(unknown)?;
    let property = match &name[1..] {
        "position" => Property::Translation,
        "rotation" => Property::Rotation,
        "scale" => Property::Scale,
        _ => return Err(unknown()),
    };
    Ok(Column { node, property, axis })
}

/// The table, row after row. A frame may be wrapped over lines, but must end where a line does.
fn motion<'a>(lines: impl Iterator<Item = (usize, &'a str)>, columns: usize, frames: usize) -> Result<Vec<f32>> {
    let mut table = Vec::new();
    let (mut row_start, mut row_line, mut first_line_holds) = (0, 0, 0);
    for (line, text) in lines.filter(|(_, text)| !is_blank(text)) {
        let begins_row = table.len() == row_start;
        for word in text.split_whitespace() {
            table.push(number(word).map_err(|error| error.at(format!("line {line}")))?);
        }
        let held = table.len() - row_start;
        if begins_row {
            (row_line, first_line_holds) = (line, held);
        }
        require!(
            held <= columns,
            "line {row_line}: it has {first_line_holds} numbers, but the skeleton has {columns} channels"
        );
        if held == columns {
            row_start = table.len();
        }
    }
    let rows = row_start.checked_div(columns).unwrap_or(frames);
    require!(rows >= frames, "the file is truncated: it has {rows} of its {frames} frames");
    require!(row_start == table.len(), "line {row_line}: the file is truncated inside a frame");
    Ok(table)
}

fn is_blank(line: &str) -> bool {
    line.is_empty() || line.starts_with('#') || line.starts_with("//")
}

struct Words<'a, Lines> {
    lines: Lines,
    line: usize,
    rest: &'a str,
}

impl<'a, Lines: Iterator<Item = (usize, &'a str)>> Words<'a, Lines> {
    /// Colons only separate, and a brace is a word of its own.
    fn next(&mut self) -> Result<&'a str> {
        let separates = |c: char| c.is_whitespace() || c == ':';
        self.rest = self.rest.trim_start_matches(separates);
        while is_blank(self.rest) {
            let line = self.lines.next().ok_or_else(|| damaged!("the file ends"))?;
            (self.line, self.rest) = (line.0, line.1.trim_start_matches(separates));
        }
        let end = self.rest.find(|c| separates(c) || c == '{' || c == '}').unwrap_or(self.rest.len());
        let word;
        (word, self.rest) = self.rest.split_at(end.max(1));
        Ok(word)
    }

    fn expect(&mut self, expected: &str) -> Result<()> {
        let word = self.next()?;
        require!(word.eq_ignore_ascii_case(expected), "expected {expected}, found {}", quoted(word));
        Ok(())
    }

    /// The rest of the line up to a brace, since names hold spaces and colons.
    fn name(&mut self) -> &'a str {
        let name;
        (name, self.rest) = self.rest.split_at(self.rest.find('{').unwrap_or(self.rest.len()));
        name.trim()
    }
}
