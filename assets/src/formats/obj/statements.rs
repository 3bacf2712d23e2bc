//! An OBJ's lines, sorted into objects and checked.

use std::collections::HashMap;

use glam::{Vec2, Vec3};

use crate::error::{Result, damaged, require};
use crate::text::{keyword, number, numbered_lines, quoted};
use crate::{Model, Topology, limits};

/// In place of a UV or normal that a corner lacks.
pub(super) const ABSENT: u32 = u32::MAX;
const NOUNS: [&str; 3] = ["vertex", "UV", "normal"];

/// Every index in it is in range.
#[derive(Default)]
pub(super) struct ObjFile {
    pub positions: Vec<Vec3>,
    /// May be shorter than `positions`.
    pub colors: Vec<Vec3>,
    pub uvs: Vec<Vec2>,
    pub normals: Vec<Vec3>,
    pub objects: Vec<Object>,
    pub libraries: Vec<String>,
}

#[derive(Default)]
pub(super) struct Object {
    pub name: String,
    pub parts: Vec<Part>,
}

/// An object's faces, lines or points of one material.
#[derive(Default)]
pub(super) struct Part {
    pub material: String,
    pub topology: Topology,
    /// Position, UV and normal.
    pub corners: Vec<[u32; 3]>,
    pub faces: Vec<Face>,
}

pub(super) struct Face {
    pub corners: u32,
    /// 0 is flat.
    pub smoothing_group: u32,
}

#[derive(Default)]
struct Parser {
    file: ObjFile,
    object: usize,
    object_numbers: HashMap<String, usize>,
    part_numbers: HashMap<(usize, String, u8), usize>,
    /// Saves a look-up for each face.
    last_part: Option<(Topology, usize)>,
    material: String,
    smoothing_group: u32,
    /// Once there is an `o`, groups no longer make objects.
    has_objects: bool,
    /// For positions, UVs and normals, the highest index so far and its line. Faces may precede their vertices.
    highest: [(usize, usize); 3],
    unknown: Option<String>,
}

pub(super) fn parse(text: &str, model: &mut Model) -> Result<ObjFile> {
    let mut parser = Parser::default();
    parser.file.objects.push(Object::default());
    let (mut continued, mut lines) = (String::new(), numbered_lines(text).peekable());
    while let Some((line, text)) = lines.next() {
        let start = text.strip_suffix('\\').filter(|_| !text.starts_with('#'));
        let text = start.unwrap_or(text);
        let result = if start.is_some() && lines.peek().is_some() {
            continued.extend([text, " "]);
            continue;
        } else if continued.is_empty() {
            parser.statement(text, line)
        } else {
            parser.statement((std::mem::take(&mut continued) + text).trim(), line)
        };
        result.map_err(|error| error.at(format!("line {line}")))?;
    }
    for (((highest, line), count), noun) in parser.highest.into_iter().zip(parser.counts()).zip(NOUNS) {
        require!(highest <= count, "line {line}: {noun} index {highest} is out of range: there are {count}");
    }
    if let Some(unknown) = parser.unknown {
        model.warn(unknown);
    }
    let mut file = parser.file;
    let white = if file.colors.iter().any(|color| color.max_element() > 1.5) { 255.0 } else { 1.0 };
    file.colors.iter_mut().for_each(|color| *color = if color.is_nan() { Vec3::ONE } else { *color / white });
    if file.objects.iter().all(|object| object.parts.is_empty()) {
        model.warn("it has no faces, so its vertices are shown as points; it may be truncated".into());
        let corners = (0..file.positions.len() as u32).map(|point| [point, ABSENT, ABSENT]).collect();
        file.objects[0].parts.push(Part { topology: Topology::Points, corners, ..Part::default() });
    }
    Ok(file)
}

impl Parser {
    fn counts(&self) -> [usize; 3] {
        [self.file.positions.len(), self.file.uvs.len(), self.file.normals.len()]
    }

    fn statement(&mut self, text: &str, line: usize) -> Result<()> {
        let (word, rest) = keyword(text);
        match word {
            "v" => {
                let ([x, y, z, r, g, b], count) = numbers(rest, 3)?;
                if count == 6 {
                    // NaN marks a vertex with no colour, until the file's scale is known.
                    self.file.colors.resize(self.file.positions.len(), Vec3::NAN);
                    self.file.colors.push(Vec3::new(r, g, b));
                }
                self.file.positions.push(Vec3::new(x, y, z));
            }
            "vt" => self.file.uvs.push(numbers(rest, 1)?.0.into()),
            "vn" => self.file.normals.push(numbers(rest, 3)?.0.into()),
            "f" => self.element(Topology::Triangles, 3, rest, line)?,
            "l" => self.element(Topology::Lines, 2, rest, line)?,
            "p" => self.element(Topology::Points, 1, rest, line)?,
            "g" if self.has_objects => {}
            "o" | "g" => {
                self.has_objects |= word == "o";
                limits::at_most(self.file.objects.len(), limits::NODES, "objects")?;
                self.object = *self.object_numbers.entry(rest.to_owned()).or_insert_with(|| {
                    self.file.objects.push(Object { name: rest.to_owned(), parts: Vec::new() });
                    self.file.objects.len() - 1
                });
                self.last_part = None;
            }
            "usemtl" => (self.material, self.last_part) = (rest.chars().take(256).collect(), None),
            "mtllib" => self.file.libraries.push(rest.to_owned()),
            "s" => self.smoothing_group = rest.parse().unwrap_or(u32::from(rest == "on")),
            _ if word.is_empty() || word.starts_with('#') => {}
            _ => drop(
                self.unknown
                    .get_or_insert_with(|| format!("line {line}: {} is not read, and is ignored", quoted(word))),
            ),
        }
        Ok(())
    }

    fn element(&mut self, topology: Topology, fewest: usize, text: &str, line: usize) -> Result<()> {
        let (counts, part) = (self.counts(), self.part(topology));
        let part = &mut self.file.objects[self.object].parts[part];
        let start = part.corners.len();
        for word in words(text) {
            let (mut corner, mut rest) = ([ABSENT; 3], word.as_bytes());
            for kind in 0..3 {
                if kind == 0 || rest.first().is_some_and(|&byte| byte != b'/') {
                    corner[kind] = take_index(&mut rest, counts[kind]).ok_or_else(|| {
                        damaged!(
                            "the {} index of {} is not a whole number, or is out of range",
                            NOUNS[kind],
                            quoted(word)
                        )
                    })?;
                    if corner[kind] as usize >= self.highest[kind].0 {
                        self.highest[kind] = (corner[kind] as usize + 1, line);
                    }
                }
                rest = rest.get(1..).unwrap_or_default();
            }
            part.corners.push(corner);
        }
        let corners = part.corners.len() - start;
        require!(corners >= fewest, "it needs {fewest} vertices and has {corners}: the file is truncated or damaged");
        limits::at_most(corners, limits::CORNERS_IN_A_FACE, "corners in a face")?;
        part.faces.push(Face { corners: corners as u32, smoothing_group: self.smoothing_group });
        Ok(())
    }

    fn part(&mut self, topology: Topology) -> usize {
        if let Some((_, part)) = self.last_part.filter(|(last, _)| *last == topology) {
            return part;
        }
        let parts = &mut self.file.objects[self.object].parts;
        let part =
            *self.part_numbers.entry((self.object, self.material.clone(), topology as u8)).or_insert_with(|| {
                parts.push(Part { material: self.material.clone(), topology, ..Part::default() });
                parts.len() - 1
            });
        self.last_part = Some((topology, part));
        part
    }
}

/// Up to a comment.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_ascii_whitespace().take_while(|word| !word.starts_with('#'))
}

/// The first `N` numbers, padded with zeros, and how many there were.
fn numbers<const N: usize>(text: &str, fewest: usize) -> Result<([f32; N], usize)> {
    let (mut values, mut count, mut rest) = ([0.0; N], 0, text.as_bytes());
    while count < N
        && let Some(value) = take_decimal(&mut rest)
    {
        values[count] = value;
        count += 1;
    }
    for word in words(&text[text.len() - rest.len()..]).take(N - count) {
        values[count] = number(word)?;
        count += 1;
    }
    require!(count >= fewest, "it needs {fewest} numbers and has {count}: the file is truncated or damaged");
    Ok((values, count))
}

/// Reads a short number with no exponent, as nearly all are, and the space after it. That is much quicker
/// than splitting words and parsing them. Anything else is left in `text`.
fn take_decimal(text: &mut &[u8]) -> Option<f32> {
    const POWERS: [f64; 16] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];
    let (mut rest, sign) = text.strip_prefix(b"-").map_or((*text, 1.0), |rest| (rest, -1.0));
    let mut value = 0u64;
    let mut take_digits = |text: &mut &[u8]| {
        let before = text.len();
        while let [digit @ b'0'..=b'9', rest @ ..] = text {
            value = value.wrapping_mul(10).wrapping_add((digit - b'0').into());
            *text = rest;
        }
        before - text.len()
    };
    let whole = take_digits(&mut rest);
    let mut places = 0;
    if let Some(fraction) = rest.strip_prefix(b".") {
        rest = fraction;
        places = take_digits(&mut rest);
    }
    if whole == 0 || whole + places >= POWERS.len() || rest.first().is_some_and(|&byte| byte != b' ') {
        return None;
    }
    *text = rest.trim_ascii_start();
    Some(sign * (value as f64 / POWERS[places]) as f32)
}

/// Reads up to a slash. The file counts from 1, or back from the end when negative; the result counts from 0.
fn take_index(text: &mut &[u8], count: usize) -> Option<u32> {
    let backward = text.first() == Some(&b'-');
    *text = &text[usize::from(backward)..];
    let mut value = 0u32;
    while let [digit @ b'0'..=b'9', rest @ ..] = text {
        value = value.checked_mul(10)?.checked_add((digit - b'0').into())?;
        *text = rest;
    }
    if value == 0 || text.first().is_some_and(|&byte| byte != b'/') {
        return None;
    }
    if backward { (count as u32).checked_sub(value) } else { Some(value - 1) }
}
