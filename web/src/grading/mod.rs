//! The first page: choose files, grade them, see the result.

mod bindings;
mod catalogue;
mod downloads;
mod dropping;
mod eyes;
mod form;
mod inputs;
mod intake;
mod notices;
mod parking;
mod proposal;
mod question;
mod session;
mod sorting;

use std::sync::Arc;

use leptos::prelude::*;

use crate::focus::Focus;
use crate::result::{Details, Summary};
use crate::viewer::Viewpoint;
use bindings::{BindingsEditor, Editing};
use catalogue::{Catalogue, Examples};
use downloads::Downloads;
use dropping::{DropAnywhere, DropZone};
use eyes::Eyes;
use form::Slots;
use notices::{Progress, Receipts, Stopped};
use question::WhichIsTheReference;
use session::{Grade, Session, State};

/// What stands where the verdict goes.
#[derive(Clone, PartialEq)]
enum Showing {
    Question,
    State(State),
}

#[component]
pub fn GradingPage() -> impl IntoView {
    let (session, catalogue) = (Session::start(), Catalogue::fetch());
    catalogue::choose_linked_task(session, catalogue);
    // An old verdict never stands beside files that it is not about.
    let showing = Memo::new(move |_| match session.state.get() {
        _ if session.waiting.get() > 0 => Showing::State(State::Working),
        _ if session.question.read().is_some() => Showing::Question,
        state => Showing::State(state),
    });
    let idle = Memo::new(move |_| session.state.get() == State::Idle && showing.get() != Showing::Question);
    let announcement = move || match (showing.get(), session.grade.get()) {
        (Showing::State(State::Working), _) => "Grading".to_owned(),
        (Showing::State(State::Cancelled), _) => "Cancelled".to_owned(),
        (Showing::State(State::Done), Some(grade)) => format!("Graded: {}", grade.report.outcome()),
        _ => String::new(),
    };
    let headline = move || match showing.get() {
        Showing::Question => {
            session.question.get().map(|question| view! { <WhichIsTheReference session question /> }).into_any()
        }
        Showing::State(State::Idle) => view! { <Examples session catalogue /> }.into_any(),
        Showing::State(State::Working) => view! { <Progress session /> }.into_any(),
        Showing::State(State::Cancelled) => view! { <Stopped session title="Cancelled" message=None /> }.into_any(),
        Showing::State(State::Failed(message)) => {
            view! { <Stopped session title="Could not grade" message=Some(message) /> }.into_any()
        }
        Showing::State(State::Done) => session.grade.get().map(|grade| verdict(session, grade)).into_any(),
    };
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
            <Receipts session />
            <p class="unseen" role="status">{announcement}</p>
            {headline}
            <Eyes session catalogue />
            <div class="details" inert=move || showing.get() != Showing::State(State::Done)
                hidden=move || session.grade.read().is_none() || showing.get() == Showing::Question>
                <LastGrade session />
            </div>
            <DropAnywhere session />
        </div>
    }
}

fn verdict(session: Session, grade: Arc<Grade>) -> impl IntoView {
    view! {
        <Summary report=grade.report.clone() earlier=grade.earlier.clone()>
            <Downloads session grade />
        </Summary>
    }
}

/// The camera and the bindings editor stay as they are for as long as the submission and the task do.
#[component]
fn LastGrade(session: Session) -> impl IntoView {
    let (viewpoint, editing) = (StoredValue::new(None::<Viewpoint>), Editing::default());
    let subject = StoredValue::new(None);
    move || {
        let grade = session.grade.get()?;
        let now = Some((grade.report.inputs.submission.sha256.clone(), grade.report.inputs.task.clone()));
        if std::mem::replace(&mut *subject.write_value(), now.clone()) != now {
            viewpoint.set_value(None);
            editing.reset();
        }
        let (focus, report) = (Focus::default(), StoredValue::new(grade.report.clone()));
        let editor = move || {
            move || {
                let model = session.model.get()?.ok()?;
                Some(view! { <BindingsEditor session report=report.get_value() model chosen=focus.chosen editing /> })
            }
        };
        let earlier = grade.earlier.clone();
        Some(view! { <Details report=report.get_value() earlier model=session.model focus viewpoint aside=editor /> })
    }
}
