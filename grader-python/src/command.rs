//! The `plumbline` program inside Python.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use pyo3::prelude::*;

/// Runs [`main`] from the folder that is the first argument. It imports nothing else, since each object's grade waits for it.
const LAUNCHER: &str = "import sys; sys.path.append(sys.argv.pop(1)); import _native; sys.exit(_native.main())";

/// Lets the library start itself again, by way of this interpreter.
pub fn register_host(module: &Bound<PyModule>) -> PyResult<()> {
    let executable: Option<PathBuf> = module.py().import("sys")?.getattr("executable")?.extract()?;
    let file: PathBuf = module.getattr("__file__")?.extract()?;
    let folder = std::path::absolute(file)?.parent().map(PathBuf::from).unwrap_or_default();
    // Isolated and without `site`, it runs no code from the current folder, which may hold submissions.
    let arguments = ["-I".into(), "-S".into(), "-c".into(), LAUNCHER.into(), folder.clone().into()].into();
    plumbline::Host { executable: executable.unwrap_or_default(), arguments, folder }.register();
    Ok(())
}

/// Runs the command in `sys.argv`, and gives its exit status.
#[pyfunction]
pub fn main(py: Python) -> PyResult<u8> {
    let arguments: Vec<OsString> = py.import("sys")?.getattr("argv")?.extract()?;
    restore_interrupt(py)?;
    let code = py.detach(|| plumbline::main(arguments.into_iter().skip(1).collect()));
    // Rust does this as its own programs end. A reader that has gone is no fault.
    let _ = std::io::stdout().flush();
    Ok((0..=u8::MAX).find(|&status| ExitCode::from(status) == code).expect("every status is a byte"))
}

/// Python's handler only makes a note of Ctrl-C, which it would read when the command had ended.
fn restore_interrupt(py: Python) -> PyResult<()> {
    // This is built in, and `signal` takes milliseconds to import.
    let signal = py.import("_signal")?;
    let interrupt = signal.getattr("SIGINT")?;
    if signal.call_method1("getsignal", (&interrupt,))?.is(&signal.getattr("default_int_handler")?) {
        signal.call_method1("signal", (interrupt, signal.getattr("SIG_DFL")?))?;
    }
    Ok(())
}
