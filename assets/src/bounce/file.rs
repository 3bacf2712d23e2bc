//! The `.gi` file. Neighbours are alike, so most of it is differences, which deflate well.

use std::sync::Arc;
use std::vec::IntoIter;

use glam::{Vec3, Vec4};
use miniz_oxide::{deflate, inflate};
use serde::{Deserialize, Serialize};

use super::layer::BRIGHTEST;
use super::{Bake, Driver, FACES, Grid, Layer, Node, Source, Stance, Volume};
use crate::Error;
use crate::error::{damaged, require, unsupported};

const MAGIC: &[u8; 8] = b"\x89BLGI \r\n";
const VERSION: u32 = 1;
const MOST_UNPACKED: usize = 256 << 20;
/// With these, a volume fits in textures of 4,096 rows.
const MOST_PROBES: usize = 1 << 20;
const MOST_NODES: usize = 1 << 20;
const MOST_LAYERS: usize = 256;

#[derive(Serialize, Deserialize)]
struct StoredVolume {
    origin: Vec3,
    size: f32,
    finest: f32,
    /// Depth first.
    nodes: Vec<StoredNode>,
    planes: Vec<Vec4>,
    /// How far each is below the number of the next new probe.
    corners: Vec<u32>,
    sources: Vec<(Driver, Vec<StoredLayer>)>,
}

#[derive(Serialize, Deserialize)]
enum StoredNode {
    Octants,
    Plane,
    /// Its number, less that of the region before.
    Region(i32),
}

#[derive(Serialize, Deserialize)]
struct StoredLayer {
    stance: Stance,
    peak: f32,
    /// Green, red less green and blue less green, each face by face, and each less the probe before.
    steps: Vec<i16>,
}

impl Bake {
    /// The same bake always gives the same bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let volumes: Vec<_> =
            self.volumes.iter().map(|it| (&it.sets, it.grid.as_ref().map(|grid| store(grid, &it.sources)))).collect();
        let body = deflate::compress_to_vec(&postcard::to_stdvec(&volumes).expect("every list has a known length"), 4);
        [&MAGIC[..], &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }

    /// Checks all of it, so that using it cannot fail.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (header, body) = bytes
            .strip_prefix(MAGIC)
            .and_then(|rest| rest.split_first_chunk::<8>())
            .ok_or_else(|| damaged!("this is not the bounce light that `backlot export` writes"))?;
        if header[..4] != VERSION.to_le_bytes() {
            return Err(unsupported!("the bounce light is from another release of Backlot; export the cutscene again"));
        }
        require!(header[4..] == crc32fast::hash(body).to_le_bytes(), "the bounce light is cut short or damaged");
        let unpacked = inflate::decompress_to_vec_with_limit(body, MOST_UNPACKED).ok();
        let stored: Option<Vec<_>> = unpacked.and_then(|bytes| postcard::from_bytes(&bytes).ok());
        let volume = |(sets, stored)| match stored {
            Some(stored) => restore(sets, stored).map(Arc::new),
            None => Some(Arc::new(Volume::open(sets))),
        };
        let volumes = stored.and_then(|stored| stored.into_iter().map(volume).collect());
        volumes.map(|volumes| Self { volumes }).ok_or_else(|| damaged!("the bounce light is damaged"))
    }
}

fn store(grid: &Grid, sources: &[Source]) -> StoredVolume {
    let (mut nodes, mut planes, mut waiting, mut last) = (Vec::new(), Vec::new(), vec![0], 0);
    while let Some(node) = waiting.pop() {
        nodes.push(match grid.nodes[node as usize] {
            Node::Octants(first) => {
                waiting.extend((first..first + 8).rev());
                StoredNode::Octants
            }
            Node::Plane(plane, first) => {
                waiting.extend([first + 1, first]);
                planes.push(plane);
                StoredNode::Plane
            }
            Node::Region(region) => StoredNode::Region(region as i32 - std::mem::replace(&mut last, region as i32)),
        });
    }
    let mut next = 0;
    let corners = grid.regions.as_flattened().iter().map(|&probe| {
        let below = next - probe;
        next += u32::from(below == 0);
        below
    });
    let layers = |source: &Source| (source.driver.clone(), source.layers.iter().map(store_layer).collect());
    StoredVolume {
        origin: grid.origin,
        size: grid.size,
        finest: grid.finest,
        nodes,
        planes,
        corners: corners.collect(),
        sources: sources.iter().map(layers).collect(),
    }
}

/// The channel and the place in a layer of each stored step.
fn order(values: usize) -> impl Iterator<Item = (usize, usize)> {
    let places = move |face| (face..values).step_by(FACES);
    [1, 0, 2].into_iter().flat_map(move |channel| (0..FACES).flat_map(places).map(move |place| (channel, place)))
}

fn green_under(channel: usize, code: [u16; 3]) -> i16 {
    if channel == 1 { 0 } else { code[1] as i16 }
}

fn store_layer(Layer { stance, peak, codes }: &Layer) -> StoredLayer {
    let mut last = 0;
    let steps = order(codes.len()).map(|(channel, place)| {
        let value = codes[place][channel] as i16 - green_under(channel, codes[place]);
        value - std::mem::replace(&mut last, value)
    });
    StoredLayer { stance: *stance, peak: *peak, steps: steps.collect() }
}

fn restore_layer(StoredLayer { stance, peak, steps }: StoredLayer, probes: usize) -> Option<Layer> {
    if steps.len() != 3 * FACES * probes || !stance.is_finite() || !(0.0..f32::INFINITY).contains(&peak) {
        return None;
    }
    let (mut codes, mut value) = (vec![[0; 3]; FACES * probes], 0_i16);
    for ((channel, place), step) in order(codes.len()).zip(steps) {
        value = value.checked_add(step)?;
        let code = value.checked_add(green_under(channel, codes[place]))?;
        codes[place][channel] = u16::try_from(code).ok().filter(|code| *code <= BRIGHTEST)?;
    }
    Some(Layer { stance, peak, codes })
}

fn restore(sets: Vec<(String, bool)>, stored: StoredVolume) -> Option<Volume> {
    let StoredVolume { origin, size, finest, nodes, planes, corners, sources } = stored;
    let mut next = 0_u32;
    let probe = |below: u32| {
        let probe = next.checked_sub(below);
        next += u32::from(below == 0);
        probe
    };
    let regions = corners.into_iter().map(probe).collect::<Option<Vec<_>>>()?.as_chunks().0.to_vec();
    let probes = next as usize;
    let layers: usize = sources.iter().map(|(_, layers)| layers.len()).sum();
    let is_sized = origin.is_finite() && size.is_finite() && finest > 0.0 && finest <= size;
    if !is_sized || probes > MOST_PROBES || nodes.len().max(regions.len()) > MOST_NODES || layers > MOST_LAYERS {
        return None;
    }
    let mut tree =
        Tree { stored: nodes.into_iter(), planes: planes.into_iter(), nodes: vec![Node::Region(0)], last_region: 0 };
    tree.read(0, Grid::DEEPEST, Grid::MOST_PLANES)?;
    if tree.nodes.iter().any(|node| matches!(node, Node::Region(region) if *region as usize >= regions.len())) {
        return None;
    }
    let source = |(driver, layers): (Driver, Vec<StoredLayer>)| {
        let layers = layers.into_iter().map(|layer| restore_layer(layer, probes)).collect::<Option<_>>()?;
        Some(Source { driver, layers })
    };
    let sources = sources.into_iter().map(source).collect::<Option<_>>()?;
    Some(Volume { sets, grid: Some(Grid { origin, size, finest, nodes: tree.nodes, regions, probes }), sources })
}

struct Tree {
    stored: IntoIter<StoredNode>,
    planes: IntoIter<Vec4>,
    nodes: Vec<Node>,
    last_region: u32,
}

impl Tree {
    /// `halvings` and `planes` are how many more of each may lie below the node.
    fn read(&mut self, node: usize, halvings: u32, planes: u32) -> Option<()> {
        let first = self.nodes.len();
        let (read, children, halvings, planes) = match self.stored.next()? {
            StoredNode::Octants => (Node::Octants(first as u32), 8, halvings.checked_sub(1)?, planes),
            StoredNode::Plane => {
                let plane = self.planes.next().filter(|plane| plane.is_finite())?;
                (Node::Plane(plane, first as u32), 2, 0, planes.checked_sub(1)?)
            }
            StoredNode::Region(step) => {
                self.last_region = self.last_region.checked_add_signed(step)?;
                (Node::Region(self.last_region), 0, 0, 0)
            }
        };
        self.nodes[node] = read;
        self.nodes.resize(first + children, read);
        (first..first + children).try_for_each(|child| self.read(child, halvings, planes))
    }
}
