//! The front page: for each benchmark, what models had to do and how they rank.

use leptos::prelude::*;
use plumbline_report::board::{Cohort, Entry, Link, in_words};

use super::benchmark::{Benchmark, has_runs, models};
use super::glossary::{self, Term};
use super::page::{link, model_link, notice, set_title};
use super::results::Results;
use super::route::{Route, menu};
use super::thumbnail::thumbnail;
use super::{ranking, table};

/// The rest are in the full table.
const MODELS_SHOWN: usize = 25;
const SUBMITTING: &str = "method/publishing.html#taking-runs-by-pull-request";

pub fn page(results: &'static Results, route: RwSignal<Route>) -> AnyView {
    set_title(results.title());
    let all = Benchmark::all_on(&results.board);
    let keys: Vec<_> = all.iter().map(|benchmark| benchmark.key).collect();
    let chosen = Memo::new(move |_| keys.iter().position(|key| *key == route.read().get("benchmark")).unwrap_or(0));
    let tab = |(at, benchmark): (usize, &&Benchmark)| {
        let current = move || (chosen.get() == at).then_some("page");
        view! { <a href=Route::of("benchmark", benchmark.key).href() aria-current=current>{benchmark.name}</a> }
    };
    let tabs = all.iter().enumerate().map(tab).collect_view();
    let own = results.site.links.iter().map(|Link { text, url }| link(url.clone(), text));
    let standard = [link(Route::of("view", "tasks").href(), "Tasks"), link("method/README.html".to_owned(), "Method")];
    let introduction = results.site.introduction.as_deref().unwrap_or(
        "AI models are asked to build machines, houses and objects, and what they build is measured part by part.",
    );
    view! {
        <header class="introduction">
            <h1>{results.title()}</h1>
            <p>{introduction}</p>
            <nav class="row" aria-label="About these results">{own.chain(standard).collect_view()}</nav>
        </header>
        {results.board.notes.iter().map(|note| notice(note)).collect_view()}
        <nav class="tabs" aria-label="Benchmarks">{tabs}</nav>
        {move || all.get(chosen.get()).map(|benchmark| panel(results, benchmark, route))}
    }
    .into_any()
}

fn panel(results: &'static Results, benchmark: &'static Benchmark, route: RwSignal<Route>) -> AnyView {
    let tables = StoredValue::new(benchmark.tables(&results.board));
    let options: Vec<_> = tables.read_value().iter().map(|it| (it.id.clone(), results.board.heading(it))).collect();
    let filter = match &options[..] {
        [(_, only)] => view! { <span>"Runs compared: "{only.clone()}</span> }.into_any(),
        _ => menu("Runs compared", "board", options, route),
    };
    let chosen = Memo::new(move |_| tables.read_value().iter().position(|it| it.id == route.read().get("board")));
    let cohort = move || tables.read_value()[chosen.get().unwrap_or(0)];
    // A table with no runs of its own is pictured by the broadest that has some.
    let pictured =
        move || [cohort()].into_iter().chain(tables.get_value()).find(|it| has_runs(it)).unwrap_or_else(cohort);
    view! {
        <div class="benchmark">
            <section class="about" aria-label="The task">
                {move || cover(results, benchmark, pictured())}
                <p>{benchmark.summary}</p>
            </section>
            <section class="card padded" aria-label="Ranking">
                <div class="filter">{filter}{glossary::COHORT.explanation()}</div>
                {move || standings(cohort())}
            </section>
        </div>
        {move || work(results, pictured())}
    }
    .into_any()
}

/// The task's reference, else the best work, else a task like it.
fn cover(results: &Results, benchmark: &Benchmark, cohort: &Cohort) -> Option<AnyView> {
    let showcase = results.site.showcases.get(&cohort.id);
    let reference = |name: &str, caption: &str| {
        let picture = results.task(name)?.reference.as_ref()?.picture.clone();
        Some((picture, caption.to_owned(), link(Route::of("task", name).href(), results.task_title(name))))
    };
    let own = showcase.filter(|_| !cohort.terms.imported).and_then(|it| reference(&it.task, "The reference: "));
    let best = || {
        let (showcase, entry) = showcase.and_then(|it| Some((it, it.work.first()?)))?;
        let task = link(
            Route::of_view(&cohort.id, "compare").with("task", &showcase.task).href(),
            results.task_title(&showcase.task),
        );
        Some((results.picture(&entry.id), format!("Built by {}: ", cohort.rows.get(entry.row)?.model()), task))
    };
    let is_secret = results.why_no_pictures(cohort).is_some();
    let stand_in = if is_secret {
        "Not this task, whose answer is unpublished, but an open one like it: "
    } else {
        "A task of this kind: "
    };
    let (picture, caption, task) = own.or_else(best).or_else(|| reference(benchmark.likeness, stand_in))?;
    Some(
        view! { <figure><img class="drawing" src=picture alt="" /><figcaption>{caption}{task}</figcaption></figure> }
            .into_any(),
    )
}

fn standings(cohort: &Cohort) -> AnyView {
    let metric = cohort.metric();
    let shown: Vec<_> = cohort.rows.iter().filter(|row| row.baseline().is_none()).take(MODELS_SHOWN).collect();
    let leaders: Vec<_> = cohort.rows.iter().filter(|row| row.rank == Some(1)).collect();
    let verdict = match leaders[..] {
        _ if shown.is_empty() => "No model has been entered yet".to_owned(),
        [] => "No model has a rank yet".to_owned(),
        [only] if shown.len() == 1 => format!("{} is the only model so far", only.model()),
        [leader] if leader.rank_range.is_some_and(|[_, worst]| worst > 1) => {
            format!("{} leads, within the margin of error", leader.model())
        }
        [leader] => format!("{} leads", leader.model()),
        _ => format!("{} models share the lead", leaders.len()),
    };
    let table_text =
        if models(cohort) > shown.len() { format!("All {} models", models(cohort)) } else { "Full table".to_owned() };
    let mut onward = vec![link(Route::of("cohort", &cohort.id).href(), table_text)];
    onward.extend((!shown.is_empty()).then(|| link(Route::of_view(&cohort.id, "charts").href(), "Charts")));
    onward.extend((!cohort.terms.imported).then(|| link(SUBMITTING.to_owned(), "Submit a model")));
    view! {
        <h2 class="verdict-line">{verdict}</h2>
        <p class="lead"><strong>{metric.label}". "</strong>{Term::of(metric).definition()}</p>
        {ranking::chart(cohort, &shown, false)}
        <p class="row onward">{onward}</p>
        {table::notes(cohort)}
    }
    .into_any()
}

/// The leaders' work on one task.
fn work(results: &Results, cohort: &Cohort) -> Option<AnyView> {
    let showcase = results.site.showcases.get(&cohort.id).filter(|it| !it.work.is_empty())?;
    let tile = |entry: &Entry| {
        let row = cohort.rows.get(entry.row)?;
        Some(view! { <li>{thumbnail(results, Some(entry))}{model_link(row)}</li> })
    };
    let builders = if models(cohort) == 0 { "the baselines" } else { "the leaders" };
    let compare = Route::of_view(&cohort.id, "compare").with("task", &showcase.task);
    let section = view! {
        <section class="card padded" data-testid="work">
            <h2>{format!("What {builders} built: {}", in_words(&showcase.task))}</h2>
            <ul class="tiles">{showcase.work.iter().filter_map(tile).collect_view()}</ul>
            <p class="row onward">{link(compare.href(), "Side by side")}{link(Route::of_view(&cohort.id, "gallery").href(), "Gallery")}</p>
        </section>
    };
    Some(section.into_any())
}
