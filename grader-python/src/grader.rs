//! Grading.

use std::path::PathBuf;

use plumbline::Terms;
use plumbline_core::Profile;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::report::Report;
use crate::threads;

/// A path, or a name and a content.
#[derive(FromPyObject)]
enum Source {
    Bytes(Option<String>, PyBackedBytes),
    Path(PathBuf),
}

impl From<Source> for plumbline::Source {
    fn from(source: Source) -> Self {
        match source {
            Source::Bytes(name, bytes) => Self::Bytes(bytes.to_vec(), name),
            Source::Path(path) => Self::Path(path),
        }
    }
}

#[pyclass(frozen, module = "plumbline._native")]
pub struct Grader(plumbline::Grader);

#[pymethods]
impl Grader {
    #[new]
    #[pyo3(signature = (profile, *, r#ref = None, task = None, kit = None, spec = None, bindings = None))]
    fn new(
        py: Python,
        profile: &str,
        r#ref: Option<Source>,
        task: Option<Source>,
        kit: Option<Source>,
        spec: Option<Source>,
        bindings: Option<Source>,
    ) -> PyResult<Self> {
        let profile = profile.parse::<Profile>().map_err(PyValueError::new_err)?;
        let [reference, task, kit, spec, bindings] = [r#ref, task, kit, spec, bindings].map(|it| it.map(Into::into));
        threads::run(py, || plumbline::Grader::new(Terms { reference, task, kit, spec, bindings, profile })).map(Self)
    }

    fn grade(&self, py: Python, submission: Source) -> PyResult<Report> {
        let submission = submission.into();
        threads::run(py, || self.0.grade(submission)).map(Report::from)
    }
}

#[pyfunction]
pub fn is_built_in_task(name: PathBuf) -> bool {
    name.to_str().and_then(plumbline_tasks::files).is_some()
}
