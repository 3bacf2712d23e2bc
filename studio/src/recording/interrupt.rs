//! Being asked to stop.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGINT, TERM_SIGNALS};

use crate::failure::Failure;

#[derive(Clone)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// The first Ctrl+C is only noted, so that the recording can be closed. A second ends the process at once.
    pub fn catch() -> Result<Self, Failure> {
        let asked = Arc::new(AtomicBool::new(false));
        signal_hook::flag::register_conditional_default(SIGINT, asked.clone())?;
        for &signal in TERM_SIGNALS {
            signal_hook::flag::register(signal, asked.clone())?;
        }
        // Caught, a limit on the size of files fails the write as a full disk does, and does not end the process.
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
        Ok(Self(asked))
    }

    /// The studio asks by closing standard input.
    pub fn also_when_input_ends(&self) {
        let asked = self.0.clone();
        std::thread::spawn(move || {
            _ = io::copy(&mut io::stdin(), &mut io::sink());
            asked.store(true, Ordering::Relaxed);
        });
    }

    pub fn check(&self) -> Result<(), Failure> {
        if self.0.load(Ordering::Relaxed) { Err(Failure::Interrupted) } else { Ok(()) }
    }
}
