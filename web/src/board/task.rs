//! What a task asks for, and how to try it.

use leptos::prelude::*;
use plumbline_report::Lane;

use super::page::card;
use super::results::Results;
use super::route::Route;

/// The brief beside the reference, as far as the site has them.
pub fn brief(results: &Results, name: &str) -> AnyView {
    let built_in = results.task(name);
    let text = match (results.site.briefs.get(name), built_in.and_then(|task| task.brief.clone())) {
        (Some(plain), _) => view! { <p class="plain">{plain.clone()}</p> }.into_any(),
        (None, Some(html)) => view! { <div class="prose" inner_html=html></div> }.into_any(),
        (None, None) => {
            view! { <p>{results.task_title(name)}"."</p><p class="lead">"Its full brief is not published here."</p> }
                .into_any()
        }
    };
    let reference = built_in.and_then(|task| task.reference.as_ref()).map(|reference| {
        view! {
            <figure>
                <img class="drawing" src=reference.picture.clone() alt="The reference" />
                <figcaption>"The reference. "<a href=reference.url.clone() download="">"Download it"</a></figcaption>
            </figure>
        }
    });
    view! { <section class="card padded brief" data-testid="brief"><div><h2>"The brief"</h2>{text}</div>{reference}</section> }.into_any()
}

/// Only a built-in task can be tried, since the grader has no other.
pub fn trying(results: &Results, name: &str) -> AnyView {
    let Some(task) = results.task(name) else { return ().into_any() };
    let file = match task.lane {
        Lane::Assembly => "export.step",
        Lane::House => "scene.json",
        Lane::Object => "asset.ts",
    };
    let kit = (task.lane == Lane::Assembly)
        .then(|| format!("plumbline kit {name} --out kit.zip\n"))
        .filter(|_| task.reference.is_some());
    let content = view! {
        <p class="lead">"Give the brief to a model, then grade what it builds. Your files stay on your device."</p>
        <p class="row onward"><a class="button" href=format!("grade.html{}", Route::of("task", name).href())>"Grade your own attempt"</a></p>
        <pre>{kit}{format!("plumbline grade {file} --task {name}")}</pre>
    };
    card("Try it", content.into_any())
}
