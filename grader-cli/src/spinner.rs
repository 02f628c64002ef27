//! Shows on a terminal what a long grade is doing.

use std::io::IsTerminal;
use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

/// Quicker work shows nothing.
const PATIENCE: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

static ACTIVITY: Mutex<&str> = Mutex::new("Reading the files");

/// Says what the work is doing now.
pub fn announce(activity: &'static str) {
    *ACTIVITY.lock().expect("nothing panics with the lock") = activity;
}

/// Does some work, with a spinner on stderr if that is a terminal.
pub fn during<T>(work: impl FnOnce() -> T) -> T {
    if !std::io::stderr().is_terminal() {
        return work();
    }
    std::thread::scope(|scope| {
        let (_working, ended) = channel::<()>();
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{spinner} {msg}, {elapsed} (Ctrl-C cancels)");
            let spinner = ProgressBar::new_spinner().with_style(style.expect("the template is ours"));
            let mut wait = PATIENCE;
            while ended.recv_timeout(std::mem::replace(&mut wait, TICK)) == Err(RecvTimeoutError::Timeout) {
                spinner.set_message(*ACTIVITY.lock().expect("nothing panics with the lock"));
                spinner.tick();
            }
            spinner.finish_and_clear();
        });
        work()
    })
}
