//! The state of the page: the job, the jobs before it, and how far its grade has come.

use std::sync::Arc;

use js_sys::{Array, Promise};
use leptos::prelude::*;
use leptos::task::spawn_local;
use plumbline_report::{Lane, Report};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::File;

use super::inputs::Inputs;
use super::parking;
use super::proposal::Question;
use crate::host::Grader;
use crate::result::Geometry;

#[derive(Clone, PartialEq)]
pub enum State {
    Idle,
    Working,
    Cancelled,
    Failed(String),
    Done,
}

/// What the workers are doing.
#[derive(Clone)]
pub struct Stage {
    pub words: String,
    /// How much of it is done, if that is known.
    pub share: Option<f64>,
}

impl Stage {
    fn first() -> Self {
        Self { words: "Reading the files".to_owned(), share: None }
    }
}

pub struct Grade {
    pub report: Arc<Report>,
    /// The report exactly as the command line writes it.
    pub json: String,
    /// The grade before this one, if it was of the same job.
    pub earlier: Option<Arc<Report>>,
}

/// What became of the last thing that the user handed over.
#[derive(Clone, Default)]
pub enum Receipt {
    #[default]
    Nothing,
    /// The names of what it displaced, and of its own files that have no role.
    Taken {
        displaced: Vec<String>,
        left_out: Vec<String>,
    },
    Refused(String),
}

#[derive(Clone, Copy)]
pub struct Session {
    pub inputs: RwSignal<Inputs, LocalStorage>,
    pub state: RwSignal<State>,
    /// It stays while the next one is being made.
    pub grade: RwSignal<Option<Arc<Grade>>>,
    /// It follows the report, so that the verdict does not wait for it.
    pub model: RwSignal<Geometry>,
    pub stage: RwSignal<Stage>,
    /// The vision model's files, if the user has picked them. They are too large to be parked with a job.
    pub weights: StoredValue<Vec<File>, LocalStorage>,
    pub receipt: RwSignal<Receipt>,
    pub question: RwSignal<Option<Question>, LocalStorage>,
    /// How many of the user's actions are still to be carried out.
    pub waiting: RwSignal<u32>,
    /// Looks at new files. It is a worker of its own, so that one that is refused disturbs no grade.
    pub clerk: StoredValue<Grader, LocalStorage>,
    grader: StoredValue<Grader, LocalStorage>,
    /// Settles when the last action so far has been carried out.
    queue: StoredValue<Promise, LocalStorage>,
    history: StoredValue<Vec<Inputs>, LocalStorage>,
    last_report: StoredValue<Option<Arc<Report>>>,
    /// Counts the grades begun, so that the answer to an abandoned one is ignored.
    round: StoredValue<u32>,
}

impl Session {
    pub fn start() -> Self {
        let stage = RwSignal::new(Stage::first());
        let on_stage = move |words, share| stage.set(Stage { words, share });
        let on_stage = Closure::<dyn Fn(String, Option<f64>)>::new(on_stage).into_js_value();
        let session = Self {
            inputs: RwSignal::new_local(Inputs::default()),
            state: RwSignal::new(State::Idle),
            grade: RwSignal::new(None),
            model: RwSignal::new(None),
            stage,
            weights: StoredValue::new_local(Vec::new()),
            receipt: RwSignal::default(),
            question: RwSignal::new_local(None),
            waiting: RwSignal::new(0),
            clerk: StoredValue::new_local(Grader::named(&on_stage, "clerk")),
            grader: StoredValue::new_local(Grader::new(&on_stage)),
            queue: StoredValue::new_local(Promise::resolve(&JsValue::UNDEFINED)),
            history: StoredValue::new_local(Vec::new()),
            last_report: StoredValue::new(None),
            round: StoredValue::new(0),
        };
        parking::park_on_leaving(session.inputs);
        session.after_the_rest(async move {
            if let Some(job) = parking::parked().await {
                session.begin(job);
            }
        });
        session
    }

    /// Carries out one of the user's actions, in its turn. An error refuses it, and leaves the job as it was.
    pub fn act(self, action: impl Future<Output = Result<(), String>> + 'static) {
        *self.waiting.write() += 1;
        self.after_the_rest(async move {
            self.question.set(None);
            self.receipt.set(Receipt::Nothing);
            if let Err(message) = action.await {
                self.receipt.set(Receipt::Refused(message));
            }
            self.waiting.update(|waiting| *waiting = waiting.saturating_sub(1));
        });
    }

    fn after_the_rest(self, step: impl Future<Output = ()> + 'static) {
        let rest = JsFuture::from(self.queue.get_value());
        self.queue.set_value(future_to_promise(async move {
            rest.await?;
            step.await;
            Ok(JsValue::UNDEFINED)
        }));
    }

    /// Changes the job for some lane, or the one in hand, and grades it afresh.
    pub fn change(self, lane: Option<Lane>, edit: impl FnOnce(&mut Inputs) + 'static) {
        self.act(async move {
            let mut job = self.job_for(lane);
            edit(&mut job);
            self.replace(job, Vec::new());
            Ok(())
        });
    }

    /// The job in hand, unless it is of another lane: then the last one of this lane, since the user started over.
    pub fn job_for(self, lane: Option<Lane>) -> Inputs {
        let (job, history) = (self.inputs.get_untracked(), self.history.read_value());
        if lane.zip(job.lane()).is_none_or(|(wanted, own)| wanted == own) {
            return job;
        }
        let mut recent = history.iter().rev().take_while(|job| !job.is_empty());
        recent.find(|job| job.lane() == lane).cloned().unwrap_or_default()
    }

    /// Takes up another job, so that it can be undone. Call it from an action.
    pub fn replace(self, job: Inputs, left_out: Vec<String>) {
        let before = self.inputs.get_untracked();
        self.receipt.set(Receipt::Taken { displaced: before.lost_in(&job), left_out });
        self.history.write_value().push(before);
        parking::discard();
        self.begin(job);
    }

    pub fn undo(self) {
        self.act(async move {
            let job = self.history.write_value().pop().unwrap_or_default();
            self.last_report.set_value(None);
            self.begin(job);
            Ok(())
        });
    }

    pub fn start_over(self) {
        self.last_report.set_value(None);
        self.change(None, |job| *job = Inputs::default());
    }

    /// Files that are still being looked at take their places, and are not graded. The vision model, whose
    /// download may be what the user wants to stop, is turned off.
    pub fn cancel(self) {
        self.inputs.write().has_sight = false;
        self.waiting.set(0);
        self.enter(State::Cancelled);
        self.after_the_rest(async move { self.enter(State::Cancelled) });
    }

    /// The current report in another format.
    pub async fn render(self, format: &str) -> Result<String, String> {
        let text = self.grader.get_value().call("render", &format.into()).await?;
        text.as_string().ok_or_else(|| "The grader has stopped: grade the file again.".to_owned())
    }

    fn begin(self, job: Inputs) {
        let request = job.for_worker();
        self.inputs.set(job);
        let Some(request) = request else { return self.enter(State::Idle) };
        self.enter(State::Working);
        self.stage.set(Stage::first());
        spawn_local(self.grade(self.round.get_value(), request));
    }

    /// Abandons any grade in progress.
    fn enter(self, state: State) {
        self.round.update_value(|round| *round += 1);
        self.grader.with_value(Grader::cancel);
        if state != State::Working {
            self.grade.set(None);
        }
        self.state.set(state);
    }

    async fn grade(self, round: u32, request: JsValue) {
        let (grader, current) = (self.grader.get_value(), || self.round.get_value() == round);
        if current()
            && let Err(message) = self.load_sight().await
            && current()
        {
            self.inputs.write().has_sight = false;
            self.receipt.set(Receipt::Refused(message));
        }
        if !current() {
            return;
        }
        let json = grader.call("grade", &request).await;
        // A deploy takes away the files that this page would load, and the new page has others.
        let is_reloading = current() && grader.is_unloaded() && parking::renew(&self.inputs.get_untracked()).await;
        if is_reloading || !current() {
            return;
        }
        match json.and_then(|json| self.accept(json.as_string().unwrap_or_default())) {
            Ok(grade) => {
                self.model.set(None);
                self.grade.set(Some(Arc::new(grade)));
                self.state.set(State::Done);
            }
            Err(message) => return self.enter(State::Failed(message)),
        }
        let model = grader.call("model", &JsValue::NULL).await;
        if current() {
            let unpack = |model| serde_wasm_bindgen::from_value(model).map(Arc::new).map_err(|error| error.to_string());
            self.model.set(Some(model.and_then(unpack)));
        }
    }

    /// Has the worker load the vision model, if the job needs it. The worker keeps it.
    async fn load_sight(self) -> Result<(), String> {
        if self.inputs.with_untracked(|job| job.has_sight && job.task.is_some()) {
            let picked: Array = self.weights.read_value().iter().collect();
            self.grader.get_value().call("loadSight", &picked).await?;
        }
        Ok(())
    }

    /// With no key or task to tie them together, two files are unrelated unless one is known to revise the other.
    fn accept(self, json: String) -> Result<Grade, String> {
        let report: Arc<Report> = Arc::new(serde_json::from_str(&json).map_err(|error| error.to_string())?);
        let job = self.inputs.read_untracked();
        let is_related = job.reference.is_some() || job.task.is_some() || job.is_revision;
        let earlier = self.last_report.write_value().replace(report.clone());
        Ok(Grade { earlier: earlier.filter(|earlier| is_related && report.is_comparable_to(earlier)), report, json })
    }
}
