//! The thread that encodes one frame while the caller draws the next.

use std::sync::mpsc::{self, SyncSender};
use std::thread::{self, JoinHandle};

use crate::Cause;
use crate::sink::{Picture, Sink};

/// Enough to ride out a slow key frame; a longer queue would only hold memory.
const QUEUED_FRAMES: usize = 3;

type Thread = JoinHandle<Result<(), Cause>>;

enum Job {
    Write(i64, Picture),
    Finish,
}

/// Dropping it stops the thread without finishing the file.
pub(crate) struct Worker(Option<(SyncSender<Job>, Thread)>);

impl Worker {
    /// Returns once `open` has run, on the new thread because FFmpeg's contexts cannot move between threads.
    /// The number is the sink's [`Sink::frames_kept`].
    pub(crate) fn start(
        open: impl FnOnce() -> Result<Box<dyn Sink>, Cause> + Send + 'static,
    ) -> Result<(Self, i64), Cause> {
        let (jobs, queue) = mpsc::sync_channel(QUEUED_FRAMES);
        let (opened, is_open) = mpsc::channel();
        let thread = thread::Builder::new().name("encoder".into()).spawn(move || {
            let mut sink = open()?;
            let _ = opened.send(sink.frames_kept());
            for job in queue {
                match job {
                    Job::Write(frame, picture) => sink.write(frame, &picture)?,
                    Job::Finish => return sink.finish(),
                }
            }
            Ok(())
        })?;
        let mut worker = Self(Some((jobs, thread)));
        let kept = is_open.recv().or_else(|_| worker.join().map(|()| 0))?;
        Ok((worker, kept))
    }

    /// A failure may belong to an earlier frame.
    pub(crate) fn write(&mut self, frame: i64, picture: Picture) -> Result<(), Cause> {
        if self.send(Job::Write(frame, picture)) { Ok(()) } else { self.join() }
    }

    pub(crate) fn finish(mut self) -> Result<(), Cause> {
        self.send(Job::Finish);
        self.join()
    }

    fn send(&self, job: Job) -> bool {
        self.0.as_ref().is_some_and(|(jobs, _)| jobs.send(job).is_ok())
    }

    fn join(&mut self) -> Result<(), Cause> {
        let (jobs, thread) = self.0.take().ok_or_else(|| Cause::Misuse("the recording has already failed".into()))?;
        drop(jobs);
        thread.join().unwrap_or_else(|_| Err(Cause::Encoder("its thread panicked".into())))
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.join();
    }
}
