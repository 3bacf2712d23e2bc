//! Baking while the studio is in use. One thread plans each version of the cutscene, and another bakes the latest plan.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use backlot_assets::bounce::Bake;
use backlot_bake::{Baker, Plan, Progress};

use super::{Order, POLL, store};

/// How long edits must pause before a plan is made.
const PAUSE: Duration = Duration::from_millis(150);

pub struct Background {
    /// `None` says that no light is wanted.
    orders: Sender<Option<Order>>,
    news: Receiver<News>,
    progress: Weak<Progress>,
}

enum News {
    Began(Weak<Progress>),
    /// `None` withdraws the last, which was for other sets.
    Done(Option<Bake>),
}

struct Job {
    plan: Plan,
    key: u128,
    progress: Arc<Progress>,
}

impl Background {
    /// `wake` is called when there is news.
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        let ((orders, ordered), (jobs, planned), (tell, news)) = (channel(), channel(), channel());
        thread::spawn(move || plan(&ordered, &jobs));
        thread::spawn(move || {
            bake(&planned, |news| {
                _ = tell.send(news);
                wake();
            })
        });
        Self { orders, news, progress: Weak::new() }
    }

    pub fn order(&self, order: Option<Order>) {
        _ = self.orders.send(order);
    }

    /// The light to show, if that has changed since the last call.
    pub fn collect(&mut self) -> Option<Option<Bake>> {
        let mut latest = None;
        for news in self.news.try_iter() {
            match news {
                News::Began(progress) => self.progress = progress,
                News::Done(bake) => latest = Some(bake),
            }
        }
        latest
    }

    /// The share that is done of the bake in hand.
    pub fn share(&self) -> Option<f32> {
        self.progress.upgrade().map(|progress| progress.share().unwrap_or(0.0))
    }

    /// When the share should next be looked at.
    pub fn due(&self) -> Option<Instant> {
        self.share().map(|_| Instant::now() + POLL)
    }
}

/// An edit that leaves the plan as it was leaves its bake running.
fn plan(orders: &Receiver<Option<Order>>, jobs: &Sender<Job>) {
    let (mut last_key, mut running) = (None, Weak::<Progress>::new());
    while let Ok(first) = orders.recv() {
        let order = std::iter::from_fn(|| orders.recv_timeout(PAUSE).ok()).last().unwrap_or(first);
        let plan = order.map(|order| order.plan());
        let key = plan.as_ref().map(Plan::key);
        if std::mem::replace(&mut last_key, key) != key {
            running.upgrade().inspect(|progress| progress.cancel());
            if let Some((plan, key)) = plan.zip(key) {
                let progress = Arc::default();
                running = Arc::downgrade(&progress);
                _ = jobs.send(Job { plan, key, progress });
            }
        }
    }
    running.upgrade().inspect(|progress| progress.cancel());
}

fn bake(jobs: &Receiver<Job>, tell: impl Fn(News)) {
    // A pool of its own, so that loading a model never waits for a bake.
    let Ok(pool) = rayon::ThreadPoolBuilder::new().start_handler(|_| give_way()).build() else { return };
    let (mut baker, mut shown) = (Baker::default(), None);
    while let Ok(first) = jobs.recv() {
        let Job { plan, key, progress } = jobs.try_iter().last().unwrap_or(first);
        let bake = store::read(key).or_else(|| {
            if shown.take_if(|ground| *ground != plan.ground_key()).is_some() {
                tell(News::Done(None));
            }
            tell(News::Began(Arc::downgrade(&progress)));
            // Without the cache, a recording bakes it again.
            pool.install(|| baker.bake(&plan, &progress)).inspect(|bake| _ = store::write(key, bake))
        });
        drop(progress);
        if bake.is_some() {
            shown = Some(plan.ground_key());
            tell(News::Done(bake));
        }
    }
}

/// Lets the threads that draw the window go before this one. Only on Linux is niceness a thread's own.
#[allow(unsafe_code)]
fn give_way() {
    #[cfg(target_os = "linux")]
    // SAFETY: the call takes and returns a number.
    unsafe {
        libc::nice(10);
    }
}
