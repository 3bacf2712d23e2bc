//! Material libraries.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use glam::{Affine2, Vec2, Vec3};

use crate::error::{Result, damaged};
use crate::files::find_companion;
use crate::formats::classic_material::{ClassicMaterial, MaterialConverter};
use crate::formats::texture_shelf::{Purpose, Source, TextureShelf, read_companion, read_image};
use crate::text::{keyword, number, numbered_lines};
use crate::{Map, Model, Wrap, decode_text, limits};

#[derive(Default)]
pub(super) struct Library {
    defined: HashMap<String, ClassicMaterial>,
    /// Indices into the model's materials.
    used: HashMap<String, usize>,
    converter: MaterialConverter,
    shelf: TextureShelf,
    /// A library could not be read, which explains every undefined name.
    incomplete: bool,
}

impl Library {
    pub fn read(written: &[String], obj: &Path, model: &mut Model) -> Result<Self> {
        let mut library = Self::default();
        let namesake = obj.with_extension("mtl").file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut seen = HashSet::new();
        let names: Vec<_> = written.iter().flat_map(|line| names_in(line)).filter(|name| seen.insert(*name)).collect();
        limits::at_most(names.len(), limits::MATERIAL_LIBRARIES, "material libraries")?;
        let unnamed = (names.is_empty() && find_companion(obj, &namesake).is_ok()).then_some(namesake.as_str());
        for name in names.into_iter().chain(unnamed) {
            // People rename an OBJ and its MTL together, and the name inside goes stale.
            match read_companion(model, obj, &[name, &namesake]) {
                Ok((path, bytes)) => library.parse(&decode_text(&bytes), &path, model).map_err(|e| e.in_file(path))?,
                Err(error) => {
                    library.incomplete = true;
                    model.warn(format!("material library {error}; grey is used"));
                }
            }
        }
        Ok(library)
    }

    /// The index in the model of the material with this name, which is empty for faces that were given none.
    pub fn material(&mut self, name: &str, vertex_colors: bool, model: &mut Model) -> usize {
        *self.used.entry(name.to_owned()).or_insert_with(|| {
            if let Some(material) = self.defined.get(name) {
                return self.converter.add(material, model);
            }
            if !self.incomplete && !["", "(null)", "None"].contains(&name) {
                model.warn(format!("material {name:?} is in no material library; grey is used"));
            }
            let mut plain = ClassicMaterial::named(if name.is_empty() { "default" } else { name });
            if vertex_colors {
                plain.color = Vec3::ONE;
            }
            self.converter.add(&plain, model)
        })
    }

    fn parse(&mut self, text: &str, path: &Path, model: &mut Model) -> Result<()> {
        let mut entries: Vec<Entry> = Vec::new();
        for (line, text) in numbered_lines(text) {
            let (word, rest) = keyword(text);
            let word = word.to_ascii_lowercase();
            if word == "newmtl" {
                let material = ClassicMaterial::named(rest);
                entries.push(Entry { material, roughness: None, opacity: None, highlights: true });
            } else if let Some(entry) = entries.last_mut() {
                let map = |purpose| self.map(rest, purpose, path, model);
                entry.set(&word, rest, map).map_err(|error| error.at(format!("line {line}")))?;
            }
        }
        self.defined.extend(entries.into_iter().map(Entry::finish).map(|material| (material.name.clone(), material)));
        Ok(())
    }

    /// The map of a texture statement, and its bump strength.
    fn map(&mut self, mut text: &str, purpose: Purpose, path: &Path, model: &mut Model) -> (Option<Map>, f32) {
        let (mut scale, mut offset, mut strength, mut wrap) = ([1.0; 3], [0.0; 3], [1.0], Wrap::Repeat);
        loop {
            let (option, rest) = keyword(text);
            text = match option {
                "-s" => take_numbers(rest, &mut scale),
                "-o" => take_numbers(rest, &mut offset),
                "-bm" => take_numbers(rest, &mut strength),
                "-t" | "-mm" | "-boost" | "-texres" => take_numbers(rest, &mut [0.0; 3]),
                "-clamp" | "-blendu" | "-blendv" | "-cc" | "-imfchan" | "-type" => {
                    if (option, keyword(rest).0) == ("-clamp", "on") {
                        wrap = Wrap::Clamp;
                    }
                    keyword(rest).1
                }
                _ => break,
            };
        }
        // Some exporters put the strength after the name.
        let (name, after) = text.split_once(" -bm ").unwrap_or((text, ""));
        take_numbers(after, &mut strength);
        let name = name.trim_matches(['"', ' ']);
        let source = Source::File(path.with_file_name("").join(name).display().to_string());
        let fetch = |model: &mut Model| read_image(model, path, &[name]);
        let image = if name.is_empty() || name == "." { None } else { self.shelf.image(model, source, purpose, fetch) };
        let upright = Affine2::from_scale_angle_translation(Vec2::from_slice(&scale), 0.0, Vec2::from_slice(&offset));
        (image.map(|image| Map { wrap: [wrap; 2], ..Map::new(image) }.with_upright_transform(upright)), strength[0])
    }
}

/// One line may list several libraries, and a name may hold spaces.
fn names_in(line: &str) -> Vec<&str> {
    let several = line.split_whitespace().all(|word| word.trim_matches('"').to_ascii_lowercase().ends_with(".mtl"));
    let names = if several { line.split_whitespace().collect() } else { vec![line] };
    names.into_iter().map(|name| name.trim_matches('"')).collect()
}

/// Fills `values` while the text starts with numbers, and returns the rest.
fn take_numbers<'a>(mut text: &'a str, values: &mut [f32]) -> &'a str {
    for value in values {
        let (word, rest) = keyword(text);
        let Ok(found) = number(word) else { break };
        (*value, text) = (found, rest);
    }
    text
}

/// A material being read. The options hold the statements that outrank others, whatever their order.
struct Entry {
    material: ClassicMaterial,
    roughness: Option<f32>,
    opacity: Option<f32>,
    highlights: bool,
}

impl Entry {
    fn set(&mut self, word: &str, rest: &str, map: impl FnOnce(Purpose) -> (Option<Map>, f32)) -> Result<()> {
        let m = &mut self.material;
        let scalar = || number::<f32>(keyword(rest.trim_start_matches("-halo").trim_start()).0);
        match word {
            "kd" | "ks" | "ke" if rest.starts_with("spectral") || rest.starts_with("xyz") => {}
            "kd" => m.color = color(rest)?,
            "ks" => m.specular = color(rest)?.element_sum() / 3.0,
            "ke" => m.emissive = color(rest)?,
            // Blender's curve, which makes its own exports come back as they were.
            "ns" => m.roughness = 1.0 - (scalar()?.clamp(0.0, 1000.0) / 1000.0).sqrt(),
            "pr" => self.roughness = Some(scalar()?),
            "pm" => m.metallic = scalar()?,
            "d" => self.opacity = Some(scalar()?),
            // Exporters disagree on which way Tr runs, and none means an invisible surface.
            "tr" => m.opacity = Some(1.0 - scalar()?).filter(|opacity| *opacity > 0.0).unwrap_or(1.0),
            "illum" => self.highlights = scalar()? >= 2.0,
            "map_kd" => m.color_map = map(Purpose::BaseColor).0,
            "map_d" => m.opacity_map = map(Purpose::Other).0,
            "map_ke" => m.emissive_map = map(Purpose::Other).0,
            "map_pr" => m.roughness_map = map(Purpose::Other).0,
            // Blender writes its roughness texture as map_Ns.
            "map_ns" if m.roughness_map.is_none() => m.roughness_map = map(Purpose::Other).0,
            "map_pm" | "map_refl" => m.metallic_map = map(Purpose::Other).0,
            "norm" | "map_kn" => (m.normal_map, m.normal_scale) = map(Purpose::Other),
            "bump" | "map_bump" => (m.bump_map, m.normal_scale) = map(Purpose::Other),
            _ => {}
        }
        Ok(())
    }

    fn finish(self) -> ClassicMaterial {
        let m = self.material;
        ClassicMaterial {
            roughness: self.roughness.unwrap_or(m.roughness),
            opacity: self.opacity.unwrap_or(m.opacity),
            specular: if self.highlights { m.specular } else { 0.0 },
            emissive: if m.emissive_map.is_some() && m.emissive == Vec3::ZERO { Vec3::ONE } else { m.emissive },
            ..m
        }
    }
}

fn color(text: &str) -> Result<Vec3> {
    let words = text.split_whitespace().take_while(|word| !word.starts_with('#')).take(3);
    match words.map(number).collect::<Result<Vec<f32>>>()?[..] {
        [grey] => Ok(Vec3::splat(grey)),
        [r, g, b] => Ok(Vec3::new(r, g, b)),
        _ => Err(damaged!("a colour needs one number or three: the file is truncated or damaged")),
    }
}
