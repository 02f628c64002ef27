//! What is on show, kept in the URL's fragment so that every view has an address on any static host.

use std::collections::BTreeMap;
use std::ops::Range;

use leptos::prelude::*;
use wasm_bindgen::prelude::*;

/// Settings that rearrange a page in place.
const IN_PLACE: [&str; 3] = ["sort", "attempt", "board"];

#[wasm_bindgen(raw_module = "#site/scrolling.js")]
extern "C" {
    fn arrive(stays: bool);
}

/// Settings such as `cohort`, `view`, `sort` and `run`.
#[derive(Clone, Default, PartialEq)]
pub struct Route(BTreeMap<String, String>);

impl Route {
    /// The route in the address bar, now and whenever it changes.
    pub fn follow() -> RwSignal<Self> {
        let route = RwSignal::new(Self::current());
        arrive(false);
        window_event_listener(leptos::ev::hashchange, move |_| {
            let place = |route: Self| IN_PLACE.iter().fold(route, |route, name| route.with(name, ""));
            arrive(place(route.get_untracked()) == place(Self::current()));
            route.set(Self::current());
        });
        route
    }

    fn current() -> Self {
        let fragment = location().hash().unwrap_or_default();
        let setting = |pair: &str| {
            let (name, value) = pair.split_once('=')?;
            Some((name.to_owned(), js_sys::decode_uri_component(value).ok()?.into()))
        };
        Self(fragment.trim_start_matches('#').split('&').filter_map(setting).collect())
    }

    pub fn of(name: &str, value: &str) -> Self {
        Self::default().with(name, value)
    }

    pub fn of_view(cohort: &str, view: &str) -> Self {
        Self::of("cohort", cohort).with("view", view)
    }

    pub fn of_model(cohort: &str, cell: &str) -> Self {
        Self::of_view(cohort, "model").with("cell", cell)
    }

    /// A setting, or nothing.
    pub fn get(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }

    pub fn with(&self, name: &str, value: impl ToString) -> Self {
        let mut settings = self.0.clone();
        settings.insert(name.to_owned(), value.to_string());
        settings.retain(|_, value| !value.is_empty());
        Self(settings)
    }

    pub fn href(&self) -> String {
        let pairs = self.0.iter().map(|(name, value)| format!("{name}={}", js_sys::encode_uri_component(value)));
        format!("#{}", pairs.collect::<Vec<_>>().join("&"))
    }

    /// Which of `count` things the setting of this name puts on show, and links to the others.
    ///
    /// Both links are always there, so that neither moves into the other's place.
    pub fn paged(&self, name: &'static str, count: usize, size: usize) -> (Range<usize>, Option<AnyView>) {
        let last = count.div_ceil(size).max(1);
        let page = self.get(name).parse().unwrap_or(1).clamp(1, last);
        let shown = (page - 1) * size..count.min(page * size);
        let link = |to: usize, text| {
            let (href, is_past_the_end) = (self.with(name, to.clamp(1, last)).href(), !(1..=last).contains(&to));
            view! { <a class="button" href=href aria-disabled=is_past_the_end.then_some("true")>{text}</a> }
        };
        let links = view! {
            <nav class="pager" aria-label=format!("Pages of {name}")>
                {link(page - 1, "Previous")}
                {link(page + 1, "Next")}
                <span>{format!("{}–{} of {count} {name}", shown.start + 1, shown.end)}</span>
            </nav>
        };
        (shown, (last > 1).then(|| links.into_any()))
    }
}

/// A menu that sets one setting of the route. Each option is a value and its text, and the first is the default.
pub fn menu(
    label: &'static str,
    name: &'static str,
    options: Vec<(String, String)>,
    route: RwSignal<Route>,
) -> AnyView {
    let values: Vec<_> = options.iter().map(|(value, _)| value.clone()).collect();
    let chosen = Memo::new(move |_| values.iter().position(|value| value == route.read().get(name)).unwrap_or(0));
    let option = |(at, (value, text)): (usize, (String, String))| view! { <option value=value prop:selected=move || chosen.get() == at>{text}</option> };
    let options = options.into_iter().enumerate().map(option).collect_view();
    let choose = move |event: leptos::ev::Event| {
        _ = location().set_hash(&route.get_untracked().with(name, event_target_value(&event)).href())
    };
    view! { <label class="menu">{label}<select on:change=choose>{options}</select></label> }.into_any()
}
