//! Keeps the job while the user visits another of the site's pages, or this one is replaced. `js/parking.js` stores it.

use js_sys::Promise;
use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Element;

use super::inputs::Inputs;

#[wasm_bindgen(raw_module = "#site/parking.js")]
extern "C" {
    fn leave(job: &JsValue, url: &str);

    #[wasm_bindgen(js_name = parked)]
    fn start_fetching() -> Promise;

    #[wasm_bindgen(js_name = renew)]
    fn start_renewing(job: &JsValue) -> Promise;

    /// Forgets the job that was parked.
    pub fn discard();
}

fn packed(job: &Inputs) -> JsValue {
    serde_wasm_bindgen::to_value(job).unwrap_or_default()
}

/// The job that this tab left behind.
pub async fn parked() -> Option<Inputs> {
    serde_wasm_bindgen::from_value(JsFuture::from(start_fetching()).await.ok()?).ok()
}

/// Whether the page is being reloaded, as the site now stands and with the same job.
pub async fn renew(job: &Inputs) -> bool {
    JsFuture::from(start_renewing(&packed(job))).await.is_ok_and(|is_reloading| is_reloading.is_truthy())
}

pub fn park_on_leaving(job: RwSignal<Inputs, LocalStorage>) {
    let listener = window_event_listener(ev::click, move |event| {
        let link = event_target::<Element>(&event).closest(".masthead a").ok().flatten();
        let opens_tab = event.ctrl_key() || event.meta_key() || event.shift_key();
        let job = job.read_untracked();
        if let Some(url) = link.and_then(|link| link.get_attribute("href")).filter(|_| !opens_tab && !job.is_empty()) {
            event.prevent_default();
            leave(&packed(&job), &url);
        }
    });
    on_cleanup(|| listener.remove());
}
