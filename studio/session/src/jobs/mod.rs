//! Exporting and recording. Each is another `backlot` process, working on a copy of the document, so that editing goes on.

mod form;

use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{self, Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use backlot_assets::real_path;

use crate::canvas::icon;
use crate::paths::{about, name_of};
use crate::{Action, Menu, Outcome, Request, Session};
pub(crate) use form::Orders;

/// How often a job is looked in on.
const POLL: Duration = Duration::from_millis(200);

pub(crate) const ACTIONS: &[Action] = &[
    Action::new("file.export", "Export…", |session| form::open(session, Product::Export))
        .menu(Menu::File)
        .starts_group()
        .keys(&["Ctrl+E"])
        .icon(icon::EXPORT)
        .enabled(|session| session.job.is_none()),
    Action::new("file.record", "Record…", |session| form::open(session, Product::Recording))
        .menu(Menu::File)
        .keys(&["Ctrl+R"])
        .icon(icon::FILM)
        .enabled(|session| session.job.is_none()),
    Action::new("file.stop", "Cancel the export or recording", |session| {
        session.job.iter_mut().for_each(Job::stop);
        Ok(())
    })
    .menu(Menu::File)
    .icon(icon::CLOSE)
    .enabled(|session| session.job.is_some()),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Product {
    Export,
    Recording,
}

pub(crate) struct Job {
    product: Product,
    output: PathBuf,
    /// The copy of the document.
    source: PathBuf,
    child: Child,
    lines: Receiver<String>,
    messages: Option<JoinHandle<String>>,
    /// Frames done, and in all.
    frames: Option<(u32, u32)>,
    began: Instant,
    is_stopped: bool,
}

impl Job {
    /// A line for the status bar, and the share that is done where that is known.
    pub fn progress(&self) -> (String, Option<f32>) {
        let (name, seconds) = (name_of(&self.output), self.began.elapsed().as_secs_f32());
        match self.frames {
            _ if self.is_stopped => ("Stopping".into(), None),
            Some((done @ 1.., all)) => {
                let left = (seconds / done as f32 * all.saturating_sub(done) as f32) as u32;
                let text = format!("Recording {name}: frame {done} of {all}, {}:{:02} left", left / 60, left % 60);
                (text, Some(done as f32 / all as f32))
            }
            _ if self.product == Product::Export => (format!("Exporting {name}: {seconds:.0} s"), None),
            _ => (format!("Recording {name}"), None),
        }
    }

    /// What to say once it has been stopped.
    fn farewell(&self) -> String {
        let extension = self.output.extension().unwrap_or_default().display();
        let partial = self.output.with_extension(format!("partial.{extension}"));
        match matches!(self.frames, Some((1.., _))) && partial.exists() {
            true => format!("Cancelled. The frames so far are in {}", name_of(&partial)),
            false => "Cancelled".into(),
        }
    }

    /// A recording stops when its input closes, and keeps what it has. An export writes only at its very end.
    fn stop(&mut self) {
        (self.is_stopped, self.child.stdin) = (true, None);
        if self.product == Product::Export {
            _ = self.child.kill();
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.stop();
        _ = self.child.wait();
        _ = std::fs::remove_file(&self.source);
    }
}

impl Session {
    /// A recording's flags start with its command.
    fn start_job(&mut self, product: Product, output: PathBuf, flags: &[String]) -> Outcome {
        if self.all_files().contains(&real_path(&output)) {
            return Err("That would replace a file that the cutscene is made from".into());
        }
        let surroundings = self.storage.surroundings.as_ref().ok_or("There is no `backlot` to do it")?;
        let (mut copy, source) =
            (self.document().clone(), surroundings.cache.join(format!("job-{}.cut.toml", process::id())));
        copy.relocate(&source);
        copy.save().map_err(about(&source))?;
        let mut command = process::Command::new(&surroundings.program);
        match product {
            Product::Export => command.arg("export").args(flags),
            Product::Recording => command.args(flags).arg("--supervised"),
        };
        command.arg(&source).arg("--output").arg(&output);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(about(&surroundings.program))?;
        let ((sender, lines), results, errors) = (channel(), child.stdout.take(), child.stderr.take());
        thread::spawn(move || {
            BufReader::new(results?).lines().map_while(Result::ok).try_for_each(|line| sender.send(line).ok())
        });
        let messages = errors.map(|mut errors| {
            thread::spawn(move || {
                let mut text = String::new();
                _ = errors.read_to_string(&mut text);
                text
            })
        });
        let began = Instant::now();
        self.job =
            Some(Job { product, output, source, child, lines, messages, frames: None, began, is_stopped: false });
        Ok(())
    }

    pub(crate) fn attend_to_job(&mut self, now: Instant) -> Option<Instant> {
        let job = self.job.as_mut()?;
        let counts =
            |line: String| line.split_once('/').and_then(|(done, all)| done.parse().ok().zip(all.parse().ok()));
        job.frames = job.lines.try_iter().filter_map(counts).last().or(job.frames);
        let Some(status) = job.child.try_wait().transpose() else { return Some(now + POLL) };
        let mut job = self.job.take()?;
        let messages = job.messages.take().and_then(|reader| reader.join().ok()).unwrap_or_default();
        let size =
            job.output.metadata().map(|file| format!(" ({:.1} kB)", file.len() as f64 / 1000.0)).unwrap_or_default();
        match status {
            Ok(status) if status.success() => self.say(format!("Wrote {}{size}", job.output.display())),
            _ if job.is_stopped => self.say(job.farewell()),
            _ => {
                let errors: Vec<_> = messages.lines().filter_map(|line| line.strip_prefix("error: ")).take(6).collect();
                let text = if errors.is_empty() {
                    "The process stopped without saying why.".into()
                } else {
                    errors.join("\n")
                };
                let title = format!("{} was not written", name_of(&job.output));
                self.request(Request::Question { title, text, answers: Vec::new() });
            }
        }
        None
    }
}
