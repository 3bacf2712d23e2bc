//! The section `languages`: every version but the first, as what its sections do not share with the first one's.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{DecodeError, Section};

pub(super) const SECTION: &str = "languages";
/// The shortest run of bytes that is looked for in the first version.
const BLOCK: usize = 16;

/// One version's sections, by name.
#[derive(Serialize, Deserialize)]
pub(super) struct Translation(Vec<(String, Vec<Patch>)>);

/// Some new bytes, and then a run from the first version's section of the same name.
#[derive(Serialize, Deserialize)]
struct Patch {
    fresh: Vec<u8>,
    start: usize,
    length: usize,
}

impl Translation {
    pub fn between(first: &[Section], own: Vec<Section>) -> Self {
        let patched = |Section { name, data, .. }| {
            let patches = patches(data_of(first, &name), &data);
            (name, patches)
        };
        Self(own.into_iter().map(patched).collect())
    }

    /// Takes the sections' bytes out of `allowance`, and fails before allocating more than that.
    pub fn sections(self, first: &[Section], allowance: &mut usize) -> Result<Vec<Section>, DecodeError> {
        let mut sections = Vec::new();
        for (name, patches) in self.0 {
            let (base, mut data) = (data_of(first, &name), Vec::new());
            for Patch { fresh, start, length } in patches {
                let run = base.get(start..).and_then(|rest| rest.get(..length));
                let run = run.ok_or_else(|| DecodeError::Damaged("a language does not fit the first one".into()))?;
                *allowance = allowance.checked_sub(fresh.len() + length).ok_or(DecodeError::TooLarge)?;
                data.extend(fresh);
                data.extend_from_slice(run);
            }
            sections.push(Section::new(&name, data));
        }
        Ok(sections)
    }
}

fn data_of<'a>(sections: &'a [Section], name: &str) -> &'a [u8] {
    sections.iter().find(|section| section.name == name).map_or(&[], |section| &section.data)
}

fn patches(base: &[u8], data: &[u8]) -> Vec<Patch> {
    if base == data {
        return vec![Patch { fresh: Vec::new(), start: 0, length: base.len() }];
    }
    // In reverse, so that of equal blocks the first is kept, which has the most after it.
    let blocks: HashMap<&[u8], usize> =
        base.chunks_exact(BLOCK).enumerate().rev().map(|(index, block)| (block, index * BLOCK)).collect();
    let (mut patches, mut done, mut next) = (Vec::new(), 0, 0);
    while let Some(block) = data.get(next..next + BLOCK) {
        let Some(&found) = blocks.get(block) else {
            next += 1;
            continue;
        };
        let is_same = |(old, new): &(&u8, &u8)| old == new;
        let back = base[..found].iter().rev().zip(data[done..next].iter().rev()).take_while(is_same).count();
        let on = base[found..].iter().zip(&data[next..]).take_while(is_same).count();
        patches.push(Patch { fresh: data[done..next - back].to_vec(), start: found - back, length: back + on });
        next += on;
        done = next;
    }
    patches.push(Patch { fresh: data[done..].to_vec(), start: 0, length: 0 });
    patches
}
