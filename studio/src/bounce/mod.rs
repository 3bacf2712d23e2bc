//! Getting a cutscene's bounce light: from the cache, or by baking it.

mod background;
mod store;

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use backlot_assets::Model;
use backlot_assets::bounce::{Bake, SkyMap};
use backlot_bake::{Baker, Plan, Progress};
use backlot_player::Reel;
use backlot_timeline::RoleKind;
use indicatif::{ProgressBar, ProgressStyle};

pub use self::background::Background;
use crate::messages;

/// How often a bake's progress is shown.
const POLL: Duration = Duration::from_millis(200);

/// What a plan is made from.
pub struct Order {
    reel: Reel,
    /// For each role that is a set.
    models: Vec<Option<Arc<Model>>>,
}

impl Order {
    /// `load` is given paths as the cutscene has them.
    pub fn new(reel: &Reel, mut load: impl FnMut(&Path) -> Result<Arc<Model>, String>) -> Result<Self, String> {
        let roles = reel.cutscene().roles().iter();
        let models = roles.map(|role| (role.kind() == RoleKind::Set).then(|| load(role.model().as_ref())).transpose());
        Ok(Self { reel: reel.clone(), models: models.collect::<Result<_, _>>()? })
    }

    fn plan(&self) -> Plan {
        Plan::new(self.reel.cutscene(), &self.models, |frame| {
            let sky = self.reel.sky(frame);
            SkyMap::new(|direction| sky.radiance(direction))
        })
    }

    /// Waits for it, with a progress bar. Says whether it had to be baked.
    pub fn fulfil(&self, is_fresh: bool) -> (Bake, bool) {
        let plan = self.plan();
        let key = plan.key();
        if let Some(bake) = (!is_fresh).then(|| store::read(key)).flatten() {
            return (bake, false);
        }
        let (progress, bar) = (Progress::default(), ProgressBar::new(100));
        bar.set_style(
            ProgressStyle::with_template("Baking bounce light {wide_bar} {pos}%").expect("it is well formed"),
        );
        let (running, ended) = channel::<()>();
        let bake = std::thread::scope(|scope| {
            let (progress, bar) = (&progress, &bar);
            scope.spawn(move || {
                while ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                    bar.set_position((100.0 * progress.share().unwrap_or(0.0)) as u64);
                }
            });
            let _running = running;
            Baker::default().bake(&plan, progress).expect("nothing cancels it")
        });
        bar.finish_and_clear();
        if let Err(error) = store::write(key, &bake) {
            messages::note(format!("note: the bounce light could not be cached, and will be baked again: {error}"));
        }
        (bake, true)
    }
}
