//! Asks which of two files is the reference, with a picture of each.

use leptos::html;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::inputs::{Held, Inputs};
use super::proposal::Question;
use super::session::Session;
use crate::host::Grader;

#[component]
pub fn WhichIsTheReference(session: Session, question: Question) -> impl IntoView {
    let heading = NodeRef::<html::H2>::new();
    heading.on_load(|heading| drop(heading.focus()));
    // Drawing a large file takes a while, which the answer must not wait for.
    let artist = StoredValue::new_local(Grader::silent("artist"));
    on_cleanup(move || artist.with_value(Grader::close));
    let neither = question.neither.map(|(words, job)| {
        view! { <button data-testid="neither" on:click=answer(session, job)>"Neither: "{words}</button> }
    });
    view! {
        <section class="notice question" data-testid="question" aria-labelledby="question-title">
            <h2 id="question-title" node_ref=heading tabindex="-1">"Which file is the reference?"</h2>
            <p>"The reference is the right answer. The other file is graded against it."</p>
            <div class="candidates">{question.jobs.map(|job| candidate(session, artist.get_value(), job))}</div>
            <div class="row">
                {neither}
                <button on:click=move |_| session.question.set(None)>"Cancel"</button>
            </div>
        </section>
    }
}

fn answer(session: Session, job: Inputs) -> impl Fn(web_sys::MouseEvent) {
    let job = StoredValue::new_local(job);
    move |_| {
        let answer = job.get_value();
        session.change(None, |job| *job = answer);
    }
}

fn candidate(session: Session, artist: Grader, job: Inputs) -> impl IntoView {
    let [reference, submission] = [&job.reference, &job.submission].map(|held| held.as_ref().map(Held::name));
    let alone = Inputs { submission: job.reference.clone(), kit: job.kit.clone(), ..Inputs::default() };
    let picture = RwSignal::new(None::<Result<String, String>>);
    spawn_local(async move {
        let url = artist.call("picture", &alone.for_worker().unwrap_or_default()).await;
        picture.try_set(Some(url.map(|url| url.as_string().unwrap_or_default())));
    });
    let picture = move || match picture.get() {
        None => view! { <span class="preview">"Drawing…"</span> }.into_any(),
        Some(Err(message)) => view! { <span class="preview">{message}</span> }.into_any(),
        Some(Ok(url)) => view! { <img class="preview" src=url alt="" /> }.into_any(),
    };
    view! {
        <button class="choice" data-testid="candidate" on:click=answer(session, job)>
            {picture}
            <strong>{reference}</strong>
            <span>"Grade "{submission}" against this"</span>
        </button>
    }
}
