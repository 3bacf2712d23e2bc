//! From a plan to a bake, redoing only what has changed since the last.

use std::collections::HashMap;
use std::sync::Arc;

use backlot_assets::bounce::{Bake, Driver, Layer, Source, Volume};
use rayon::prelude::*;

use crate::layout::Layout;
use crate::plan::{Lighting, Stage};
use crate::scene::Scene;
use crate::transport::Transport;
use crate::{LAYOUT_COST, Plan, Progress, TRACING_COST};

/// The rays of one arrangement take up to 200 MB.
const MOST_TRACED: usize = 2;

/// Keeps its rays and layers, so that moving one lamp costs one layer.
#[derive(Default)]
pub struct Baker {
    /// By the key of the layout, the last used last.
    traced: Vec<(u128, Transport)>,
    /// By the keys of the layout and the lighting.
    layers: HashMap<(u128, u128), Layer>,
}

impl Baker {
    /// `None` if `progress` was cancelled.
    pub fn bake(&mut self, plan: &Plan, progress: &Progress) -> Option<Bake> {
        let layouts: Vec<_> = plan.stages.iter().map(Stage::layout_key).collect();
        let stages = || plan.stages.iter().zip(layouts.iter().copied());
        let wanted: Vec<_> =
            stages().flat_map(|(stage, key)| stage.lightings().map(move |it| (key, it.key()))).collect();
        self.layers.retain(|key, _| wanted.contains(key));
        self.traced.retain(|(key, _)| layouts.contains(key));
        let untraced = layouts.len().saturating_sub(self.traced.len());
        progress.expect(untraced as f32 * (LAYOUT_COST + TRACING_COST) + (wanted.len() - self.layers.len()) as f32);

        let mut volumes = vec![None; layouts.len()];
        // Those that are traced go first, before others push them out.
        let mut order: Vec<_> = stages().enumerate().collect();
        order.sort_by_key(|(_, (_, key))| self.traced.iter().all(|(known, _)| known != key));
        for (index, (stage, key)) in order {
            volumes[index] = Some(self.volume(stage, key, progress)?);
        }
        Some(Bake { volumes: volumes.into_iter().flatten().map(Arc::new).collect() })
    }

    fn volume(&mut self, stage: &Stage, key: u128, progress: &Progress) -> Option<Volume> {
        let transport = match self.traced.iter().position(|(known, _)| *known == key) {
            Some(index) => self.traced.remove(index).1,
            None => {
                let Some(scene) = Scene::new(&stage.pieces) else { return Some(Volume::open(stage.sets.clone())) };
                self.traced.drain(..self.traced.len().saturating_sub(MOST_TRACED - 1));
                let layout = Layout::new(&scene, stage, progress)?;
                Transport::new(scene, layout, stage.most_cells(), progress)?
            }
        };
        let missing: Vec<_> = stage.lightings().filter(|it| !self.layers.contains_key(&(key, it.key()))).collect();
        let layer = |lighting: &Lighting| {
            progress.advance(0.1)?;
            let layer = Layer::new(lighting.stance(), &transport.light(lighting));
            // One that is finished is kept, even if the bake has been cancelled meanwhile.
            progress.advance(0.9);
            Some(((key, lighting.key()), layer))
        };
        self.layers.extend(missing.into_par_iter().filter_map(layer).collect::<Vec<_>>());
        let grid = transport.layout.grid.clone();
        self.traced.push((key, transport));
        let source = |(driver, lightings): &(Driver, Vec<Lighting>)| {
            let layers = lightings.iter().map(|lighting| self.layers.get(&(key, lighting.key())).cloned());
            Some(Source { driver: driver.clone(), layers: layers.collect::<Option<_>>()? })
        };
        let sources = stage.sources.iter().map(source).collect::<Option<_>>()?;
        Some(Volume { sets: stage.sets.clone(), grid: Some(grid), sources })
    }
}
