//! A report and its forms.

use plumbline_core::Graded;
use plumbline_report::forms::Format;
use plumbline_report::totals::Totals;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::threads;

#[pyclass(frozen, module = "plumbline._native")]
pub struct Report(Content);

enum Content {
    /// With the geometry that its pictures are drawn from.
    Graded(Box<Graded>),
    /// Read back from JSON.
    Stored(Box<plumbline_report::Report>),
}

impl From<Graded> for Report {
    fn from(graded: Graded) -> Self {
        Self(Content::Graded(Box::new(graded)))
    }
}

impl Report {
    fn report(&self) -> &plumbline_report::Report {
        match &self.0 {
            Content::Graded(graded) => &graded.report,
            Content::Stored(report) => report,
        }
    }
}

#[pymethods]
impl Report {
    #[new]
    fn new(json: &str) -> PyResult<Self> {
        serde_json::from_str(json).map(Content::Stored).map(Self).map_err(|error| crate::raised(error.into()))
    }

    #[getter]
    fn verdict(&self) -> &'static str {
        self.report().verdict.as_str()
    }

    #[getter]
    fn totals(&self) -> Totals {
        self.report().totals()
    }

    fn render(&self, py: Python, format: &str) -> PyResult<String> {
        match (format.parse().map_err(PyValueError::new_err)?, &self.0) {
            (Format::Html, Content::Graded(graded)) => threads::run(py, || Ok(graded.render(Format::Html))),
            (Format::Text, _) => Ok(anstream::adapter::strip_str(&Format::Text.render(self.report())).to_string()),
            (format, _) => Ok(format.render(self.report())),
        }
    }

    /// Pickles it as its JSON.
    fn __getnewargs__(&self) -> (String,) {
        (Format::Json.render(self.report()),)
    }
}
