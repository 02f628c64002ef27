//! The ways to hand over files without naming their roles: dropping, browsing and pasting.

use leptos::prelude::*;
use leptos::{ev, html};
use web_sys::{DataTransfer, HtmlElement};

use super::form::chosen_files;
use super::intake::{take_files, take_text};
use super::session::Session;
use crate::host;

fn has_files(transfer: &DataTransfer) -> bool {
    transfer.types().includes(&"Files".into(), 0)
}

#[component]
pub fn DropZone(session: Session) -> impl IntoView {
    let (dialog, text) = (NodeRef::<html::Dialog>::new(), NodeRef::<html::Textarea>::new());
    let browse =
        move |event| chosen_files(&event).into_iter().for_each(|files| take_files(session, async { Ok(files) }));
    let close = move || dialog.get().inspect(|dialog| dialog.close());
    let grade_text = move |_| {
        close();
        if let Some(text) = text.get() {
            take_text(session, text.value());
            text.set_value("");
        }
    };
    view! {
        <div class="drop-zone">
            <label>
                <input class="unseen" type="file" multiple data-testid="drop" on:change=browse />
                <strong>"Drop files"<span class="roomy">" here, or browse"</span></strong>
                <span class="roomy">"A STEP assembly, a Pascal scene, an asset.ts or a GLB, with its reference if you have one"</span>
            </label>
            <button class="link" on:click=move |_| drop(dialog.get().map(|dialog| dialog.show_modal()))>
                "Paste"<span class="roomy">" code or JSON"</span>
            </button>
            <button class="link" hidden=move || session.inputs.read().is_empty() on:click=move |_| session.start_over()>
                "Start over"
            </button>
        </div>
        <dialog node_ref=dialog aria-labelledby="paste-title">
            <h2 id="paste-title">"Paste code or JSON"</h2>
            <textarea node_ref=text aria-labelledby="paste-title" rows="14" spellcheck="false"
                placeholder="A Three.js module, a Pascal scene or a placement list"></textarea>
            <div class="row">
                <button on:click=move |_| drop(close())>"Close"</button>
                <button class="primary" on:click=grade_text>"Grade"</button>
            </div>
        </dialog>
    }
}

/// Takes what is dropped or pasted anywhere on the page.
#[component]
pub fn DropAnywhere(session: Session) -> impl IntoView {
    // Entering an element comes before leaving the last, so the depth is zero only outside the window.
    let depth = RwSignal::new(0_u32);
    let files_in = |event: &ev::DragEvent| event.data_transfer().filter(has_files);
    let listeners = [
        window_event_listener(ev::dragenter, move |event| *depth.write() += u32::from(files_in(&event).is_some())),
        window_event_listener(ev::dragleave, move |_| depth.update(|depth| *depth = depth.saturating_sub(1))),
        window_event_listener(ev::dragover, move |event| drop(files_in(&event).inspect(|_| event.prevent_default()))),
        window_event_listener(ev::drop, move |event| {
            depth.set(0);
            if let Some(transfer) = files_in(&event) {
                event.prevent_default();
                take_files(session, host::dropped_files(&transfer));
            }
        }),
        window_event_listener(ev::paste, move |event| {
            let typing = event_target::<HtmlElement>(&event).matches("textarea, [type=search]").unwrap_or(false);
            match event.clipboard_data() {
                Some(transfer) if has_files(&transfer) => take_files(session, host::dropped_files(&transfer)),
                Some(transfer) if !typing => take_text(session, transfer.get_data("text/plain").unwrap_or_default()),
                _ => {}
            }
        }),
    ];
    on_cleanup(|| listeners.into_iter().for_each(WindowListenerHandle::remove));
    view! { <div class="drop-veil" hidden=move || depth.get() == 0>"Drop to grade"</div> }
}
