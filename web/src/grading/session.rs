//! The state of the page: the inputs, and how far their grade has come.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use plumbline_report::Report;
use wasm_bindgen::prelude::*;

use super::inputs::Inputs;
use crate::host::Grader;
use crate::result::Geometry;

#[derive(Clone)]
pub enum State {
    Idle,
    Working,
    Cancelled,
    Failed(String),
    Done(Arc<Grade>),
}

impl State {
    /// What a screen reader says on reaching this state.
    pub fn announcement(&self) -> String {
        match self {
            Self::Idle | Self::Failed(_) => String::new(),
            Self::Working => "Grading".to_owned(),
            Self::Cancelled => "Cancelled".to_owned(),
            Self::Done(grade) => format!("Graded: {}", grade.report.outcome()),
        }
    }
}

pub struct Grade {
    pub report: Arc<Report>,
    /// The report exactly as the command line writes it.
    pub json: String,
    /// The grade before this one, if it was of the same job.
    pub earlier: Option<Arc<Report>>,
}

#[derive(Clone, Copy)]
pub struct Session {
    pub inputs: RwSignal<Inputs, LocalStorage>,
    pub state: RwSignal<State>,
    /// What the worker is doing.
    pub stage: RwSignal<String>,
    /// It follows the report, so that the verdict does not wait for it.
    pub model: RwSignal<Geometry>,
    grader: StoredValue<Grader, LocalStorage>,
    last_report: StoredValue<Option<Arc<Report>>>,
    /// Counts the grades begun, so that the answer to an abandoned one is ignored.
    round: StoredValue<u32>,
}

impl Session {
    pub fn start() -> Self {
        let stage = RwSignal::new(String::new());
        let on_stage = Closure::<dyn Fn(String)>::new(move |text| stage.set(text)).into_js_value();
        Self {
            inputs: RwSignal::new_local(Inputs::default()),
            state: RwSignal::new(State::Idle),
            stage,
            model: RwSignal::new(None),
            grader: StoredValue::new_local(Grader::new(&on_stage)),
            last_report: StoredValue::new(None),
            round: StoredValue::new(0),
        }
    }

    /// Changes the inputs and grades them afresh.
    pub fn change(self, edit: impl FnOnce(&mut Inputs)) {
        self.inputs.update(edit);
        let Some(request) = self.inputs.with_untracked(Inputs::for_worker) else {
            return self.abandon(State::Idle);
        };
        self.abandon(State::Working);
        self.stage.set("Reading the files".to_owned());
        spawn_local(self.grade(self.round.get_value(), request));
    }

    /// Takes files of the user's own, which end an example.
    pub fn supply(self, edit: impl FnOnce(&mut Inputs)) {
        self.change(|inputs| {
            if inputs.is_example {
                *inputs = Inputs::default();
                self.last_report.set_value(None);
            }
            edit(inputs);
        });
    }

    pub fn cancel(self) {
        self.abandon(State::Cancelled);
    }

    pub fn fail(self, message: String) {
        self.abandon(State::Failed(message));
    }

    /// The current report in another format.
    pub async fn render(self, format: &str) -> Result<String, String> {
        let text = self.grader.get_value().call("render", &format.into()).await?;
        text.as_string().ok_or_else(|| "The grader has stopped: grade the file again.".to_owned())
    }

    fn abandon(self, state: State) {
        self.round.update_value(|round| *round += 1);
        self.grader.with_value(Grader::cancel);
        self.state.set(state);
    }

    async fn grade(self, round: u32, request: JsValue) {
        let (grader, current) = (self.grader.get_value(), || self.round.get_value() == round);
        if !current() {
            return;
        }
        let json = grader.call("grade", &request).await;
        if !current() {
            return;
        }
        match json.and_then(|json| self.accept(json.as_string().unwrap_or_default())) {
            Ok(grade) => {
                self.model.set(None);
                self.state.set(State::Done(Arc::new(grade)));
            }
            Err(message) => return self.fail(message),
        }
        let model = grader.call("model", &JsValue::NULL).await;
        if current() {
            let unpack = |model| serde_wasm_bindgen::from_value(model).map(Arc::new).map_err(|error| error.to_string());
            self.model.set(Some(model.and_then(unpack)));
        }
    }

    fn accept(self, json: String) -> Result<Grade, String> {
        let report: Arc<Report> = Arc::new(serde_json::from_str(&json).map_err(|error| error.to_string())?);
        let earlier = self.last_report.write_value().replace(report.clone());
        Ok(Grade { earlier: earlier.filter(|earlier| report.is_comparable_to(earlier)), report, json })
    }
}
