//! What is on show, kept in the URL's fragment so that every view has an address on any static host.

use std::collections::BTreeMap;
use std::ops::Range;

use leptos::prelude::*;

/// Settings such as `cohort`, `view`, `sort` and `run`.
#[derive(Clone, Default, PartialEq)]
pub struct Route(BTreeMap<String, String>);

impl Route {
    /// The route in the address bar, now and whenever it changes.
    pub fn follow() -> RwSignal<Self> {
        let route = RwSignal::new(Self::current());
        window_event_listener(leptos::ev::hashchange, move |_| route.set(Self::current()));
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

    pub fn of_cohort(id: &str) -> Self {
        Self::default().with("cohort", id)
    }

    /// The page of one of this cohort's runs.
    pub fn run(&self, id: &str) -> String {
        Self::of_cohort(self.get("cohort")).with("run", id).href()
    }

    /// Another view of this cohort.
    pub fn view(&self, view: &str) -> Self {
        Self::of_cohort(self.get("cohort")).with("view", view)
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

    pub fn go(&self) {
        let _ = location().set_hash(&self.href());
    }

    /// Which of `count` things the setting of this name puts on show, and links to the others.
    pub fn paged(&self, name: &'static str, count: usize, size: usize) -> (Range<usize>, Option<AnyView>) {
        let last = count.div_ceil(size).max(1);
        let page = self.get(name).parse().unwrap_or(1).clamp(1, last);
        let shown = (page - 1) * size..count.min(page * size);
        let link = |to: usize, text| {
            (1..=last).contains(&to).then(|| view! { <a class="button" href=self.with(name, to).href()>{text}</a> })
        };
        let links = view! {
            <nav class="pager" aria-label=format!("Pages of {name}")>
                <span>{format!("{}–{} of {count} {name}", shown.start + 1, shown.end)}</span>
                {link(page - 1, "Previous")}
                {link(page + 1, "Next")}
            </nav>
        };
        (shown, (last > 1).then(|| links.into_any()))
    }
}
