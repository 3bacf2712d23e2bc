//! Colour lookup tables in the `.cube` format, as Adobe and DaVinci Resolve write it.

use std::path::Path;

use glam::Vec3;

use crate::error::{Result, damaged, require, unsupported};
use crate::text::{keyword, number, numbered_lines, quoted};
use crate::{Error, decode_text, read_file};

const LONGEST_CURVES: usize = 65_536;
const WIDEST_CUBE: usize = 256;
/// Ten-bit video's black and white, as shares of the full range.
const VIDEO_RANGE: [f32; 2] = [64.0 / 1023.0, 940.0 / 1023.0];

/// A colour goes through `curves` and then through `cube`. At least one is there.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lut {
    /// Each channel on its own.
    pub curves: Option<LutTable>,
    /// Red changes fastest, then green.
    pub cube: Option<LutTable>,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LutTable {
    /// Entries along one axis: at least two.
    pub size: usize,
    /// The inputs that the first and the last entry stand for.
    pub domain: [Vec3; 2],
    pub entries: Vec<Vec3>,
}

/// What the keywords say. Pairs are for the curves and the cube.
#[derive(Default)]
struct Header {
    sizes: [Option<usize>; 2],
    ranges: [Option<[f32; 2]>; 2],
    least: Option<Vec3>,
    most: Option<Vec3>,
    takes_video: bool,
    gives_video: bool,
}

impl Lut {
    pub fn load(path: &Path) -> std::result::Result<Self, Error> {
        Self::parse(&decode_text(&read_file(path)?)).map_err(|error| error.in_file(path))
    }

    fn parse(text: &str) -> Result<Self> {
        let (mut header, mut entries) = (Header::default(), Vec::new());
        for (place, line) in numbered_lines(text) {
            let line = line.split('#').next().unwrap_or_default().trim();
            let word = keyword(line).0;
            let is_keyword = word.starts_with(char::is_alphabetic) && word.parse::<f32>().is_err();
            let read = match line {
                "" => Ok(()),
                _ if is_keyword => header.read(line),
                _ => numbers(line).map(|entry| entries.push(Vec3::from(entry))),
            };
            read.map_err(|error| error.at(format_args!("line {place}")))?;
        }
        header.tables(entries)
    }
}

impl Header {
    fn read(&mut self, line: &str) -> Result<()> {
        let (word, rest) = keyword(line);
        match &*word.to_ascii_uppercase() {
            "TITLE" => {}
            "LUT_1D_SIZE" => self.sizes[0] = Some(size(rest, LONGEST_CURVES)?),
            "LUT_3D_SIZE" => self.sizes[1] = Some(size(rest, WIDEST_CUBE)?),
            "LUT_1D_INPUT_RANGE" => self.ranges[0] = Some(numbers(rest)?),
            "LUT_3D_INPUT_RANGE" => self.ranges[1] = Some(numbers(rest)?),
            "DOMAIN_MIN" => self.least = Some(numbers(rest)?.into()),
            "DOMAIN_MAX" => self.most = Some(numbers(rest)?.into()),
            "LUT_IN_VIDEO_RANGE" => self.takes_video = true,
            "LUT_OUT_VIDEO_RANGE" => self.gives_video = true,
            _ => return Err(unsupported!("{} is not a keyword of a .cube table", quoted(word))),
        }
        Ok(())
    }

    fn tables(self, mut entries: Vec<Vec3>) -> Result<Lut> {
        require!(self.sizes != [None; 2], "there is no LUT_3D_SIZE or LUT_1D_SIZE, so this is not a .cube table");
        let [in_curves, in_cube] = self.sizes.map(Option::unwrap_or_default);
        let (found, expected) = (entries.len(), in_curves + in_cube.pow(3));
        require!(found == expected, "it has {found} rows of colours, but its size calls for {expected}");

        let in_cube = entries.split_off(in_curves);
        let table = |index: usize, entries| {
            let domain = self.ranges[index].unwrap_or([0.0, 1.0]).map(Vec3::splat);
            self.sizes[index].map(|size| LutTable { size, domain, entries })
        };
        let mut lut = Lut { curves: table(0, entries), cube: table(1, in_cube) };
        let [black, white] = VIDEO_RANGE;
        let full = |video: Vec3| (video - black) / (white - black);
        if let Some(LutTable { domain, .. }) = lut.curves.as_mut().or(lut.cube.as_mut()) {
            let given = [self.least.unwrap_or(domain[0]), self.most.unwrap_or(domain[1])];
            *domain = if self.takes_video { given.map(full) } else { given };
        }
        if let Some(last) = lut.cube.as_mut().or(lut.curves.as_mut()).filter(|_| self.gives_video) {
            last.entries.iter_mut().for_each(|entry| *entry = full(*entry));
        }
        for LutTable { domain: [least, most], .. } in lut.curves.iter().chain(&lut.cube) {
            require!((*most - *least).min_element() > 1e-6, "its inputs run from {least} to {most}, which is no range");
        }
        Ok(lut)
    }
}

fn size(word: &str, most: usize) -> Result<usize> {
    let size = word.parse().ok().filter(|size| (2..=most).contains(size));
    size.ok_or_else(|| damaged!("the size must be a whole number from 2 to {most}, not {}", quoted(word)))
}

fn numbers<const COUNT: usize>(line: &str) -> Result<[f32; COUNT]> {
    let (mut numbers, mut found) = ([0.0; COUNT], 0);
    for word in line.split_whitespace() {
        numbers[found.min(COUNT - 1)] = number(word.trim_end_matches(','))?;
        found += 1;
    }
    require!(found == COUNT, "expected {COUNT} numbers, but found {found}");
    Ok(numbers)
}
