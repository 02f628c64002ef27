//! The native half of the Python package. It only adapts types; `plumbline/_native.pyi` declares them for Python.

mod command;
mod grader;
mod report;
mod threads;

use pyo3::prelude::*;

pyo3::create_exception!(plumbline, Error, pyo3::exceptions::PyException, "The work could not be graded.");

/// The exception with the message that the command line prints.
fn raised(error: anyhow::Error) -> PyErr {
    Error::new_err(format!("{error:#}"))
}

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{Error, command::main, grader::Grader, grader::is_built_in_task, report::Report};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        crate::command::register_host(module)
    }
}
