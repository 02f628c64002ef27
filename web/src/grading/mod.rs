//! The first page: choose files, grade them, see the result.

mod bindings;
mod catalogue;
mod downloads;
mod form;
mod inputs;
mod intake;
mod session;

use std::sync::Arc;

use leptos::prelude::*;

use crate::result::ResultView;
use bindings::BindingsEditor;
use catalogue::{Catalogue, Examples};
use downloads::Downloads;
use form::Slots;
use intake::{DropAnywhere, DropZone};
use session::{Grade, Session, State};

#[component]
pub fn GradingPage() -> impl IntoView {
    let session = Session::start();
    let catalogue = Catalogue::fetch();
    let idle = Memo::new(move |_| session.state.with(|state| matches!(state, State::Idle)));
    view! {
        <div class="grading" class:idle=idle>
            <div class="pitch" class:unseen=move || !idle.get()>
                <h1>"See what is wrong with a 3D build, and where"</h1>
                <p>"Plumbline grades CAD assemblies, Pascal houses and Three.js objects, and marks each fault on the model."</p>
            </div>
            <section class="inputs" aria-label="Files to grade">
                <DropZone session />
                <Slots session catalogue />
            </section>
            <p class="unseen" role="status">{move || session.state.with(State::announcement)}</p>
            {move || match session.state.get() {
                State::Idle => view! { <Examples session catalogue /> }.into_any(),
                State::Working => view! { <Progress session /> }.into_any(),
                State::Cancelled => view! { <Stopped session title="Cancelled" message=None /> }.into_any(),
                State::Failed(message) => {
                    view! { <Stopped session title="Could not grade" message=Some(message) /> }.into_any()
                }
                State::Done(grade) => view! { <Graded session grade /> }.into_any(),
            }}
            <DropAnywhere session />
        </div>
    }
}

#[component]
fn Graded(session: Session, grade: Arc<Grade>) -> impl IntoView {
    let (chosen, report) = (RwSignal::default(), grade.report.clone());
    let editor = move || {
        let report = report.clone();
        move || {
            let (model, report) = (session.model.get()?.ok()?, report.clone());
            Some(view! { <BindingsEditor session report model chosen /> })
        }
    };
    view! {
        <ResultView report=grade.report.clone() earlier=grade.earlier.clone() model=session.model chosen aside=editor>
            <Downloads session grade />
        </ResultView>
    }
}

#[component]
fn Progress(session: Session) -> impl IntoView {
    view! {
        <section class="notice" data-testid="progress">
            <h2>{session.stage}"…"</h2>
            <div class="bar" role="progressbar" aria-label="Grading"></div>
            <button data-testid="cancel" on:click=move |_| session.cancel()>"Cancel"</button>
        </section>
    }
}

#[component]
fn Stopped(session: Session, title: &'static str, message: Option<String>) -> impl IntoView {
    let failed = message.is_some();
    let can_retry = session.inputs.with_untracked(|inputs| inputs.submission.is_some());
    view! {
        <section class="notice" class:failed=failed>
            <h2>{title}</h2>
            {message.map(|message| view! { <p role="alert" data-testid="error">{message}</p> })}
            <div class="row">
                <button hidden=!can_retry on:click=move |_| session.change(|_| ())>"Grade again"</button>
                <button on:click=move |_| session.change(|inputs| *inputs = Default::default())>"Start over"</button>
            </div>
        </section>
    }
}
