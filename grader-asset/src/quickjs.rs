//! The native host: QuickJS with no file, network or process objects, under step, memory and time limits.

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use cpu_time::ProcessTime;
use rquickjs::loader::{BuiltinLoader, BuiltinResolver};
use rquickjs::{Context, Ctx, Function, Module, Object, Runtime, TypedArray};

use crate::strip::MODULE_NAME;
use crate::{MAX_POLLS, MEMORY_LIMIT_BYTES, Outcome, Stop, TIME_LIMIT_SECONDS, capture_module, prepare, three_module};

const SCRIPT_STACK_BYTES: usize = 1 << 20;
const THREAD_STACK_BYTES: usize = 16 << 20;

/// Runs a module against the text of `three.core.min.js`, and returns its snapshot. Three.js is kept compiled in the
/// file `cache`, which nobody but the user may be able to write.
///
/// Call it in a process of its own that then exits: the engine is left to the system to clear away, and a built-in
/// function that never polls is left running when the time is up.
pub fn run(text: &str, three_core: &str, cache: Option<PathBuf>) -> Vec<u8> {
    let prepared = prepare(text, "three");
    let Some(module) = prepared.module.clone() else { return prepared.snapshot(Outcome::NotRun) };
    let (three, line) = (three_module(three_core), Arc::new(AtomicU32::new(0)));
    let (sender, receiver) = mpsc::channel();
    let (progress, started) = (Arc::clone(&line), ProcessTime::now());
    // If the thread cannot start or dies, the channel closes.
    let _ = std::thread::Builder::new()
        .stack_size(THREAD_STACK_BYTES)
        .spawn(move || sender.send(evaluate(&three, cache.as_deref(), module, progress).unwrap_or(Err(Stop::Crash))));
    let result = loop {
        match receiver.recv_timeout(Duration::from_millis(250)) {
            Ok(result) => break result,
            Err(mpsc::RecvTimeoutError::Disconnected) => break Err(Stop::Crash),
            // By the clock on the wall, a busy machine would fail a good module.
            Err(_) if started.elapsed().as_secs() >= TIME_LIMIT_SECONDS => break Err(Stop::Time),
            Err(_) => {}
        }
    };
    prepared.snapshot(match &result {
        Ok((json, data)) => Outcome::Delivered { json, data },
        Err(cause) => {
            Outcome::Stopped { cause: *cause, line: Some(line.load(Ordering::Relaxed)).filter(|&line| line > 0) }
        }
    })
}

type Delivery = (String, Vec<u8>);

fn evaluate(
    three: &str,
    cache: Option<&Path>,
    asset: String,
    line: Arc<AtomicU32>,
) -> rquickjs::Result<Result<Delivery, Stop>> {
    let runtime = Runtime::new()?;
    runtime.set_memory_limit(MEMORY_LIMIT_BYTES);
    runtime.set_max_stack_size(SCRIPT_STACK_BYTES);
    // The default collects cycles many times while Three.js loads.
    runtime.set_gc_threshold(32 << 20);
    let polls = Rc::new(Cell::new(0));
    let counter = Rc::clone(&polls);
    runtime.set_interrupt_handler(Some(Box::new(move || counter.replace(counter.get() + 1) >= MAX_POLLS)));
    runtime.set_loader(
        BuiltinResolver::default().with_module("three").with_module(MODULE_NAME),
        BuiltinLoader::default().with_module(MODULE_NAME, asset),
    );
    let context = Context::full(&runtime)?;
    let delivery = Rc::new(RefCell::new(None));
    let cause = context.with(|ctx| {
        crate::bytecode::declare(&ctx, "three", three, cache)?;
        rquickjs::Result::Ok(match start(&ctx, Rc::clone(&delivery), line)?.finish::<()>() {
            Err(rquickjs::Error::WouldBlock) => Stop::Time,
            // The capture script catches all else that can be caught.
            _ => Stop::Memory,
        })
    })?;
    std::mem::forget((context, runtime));
    Ok(if polls.get() > MAX_POLLS { Err(Stop::Steps) } else { delivery.take().ok_or(cause) })
}

fn start<'js>(
    ctx: &Ctx<'js>,
    delivery: Rc<RefCell<Option<Delivery>>>,
    line: Arc<AtomicU32>,
) -> rquickjs::Result<rquickjs::Promise<'js>> {
    let deliver = move |json: String, data: TypedArray<u8>| {
        #[allow(unsafe_code)]
        // SAFETY: the bytes are copied at once, and no script runs meanwhile to resize or detach them.
        let data = unsafe { data.as_bytes() }.unwrap_or_default().to_vec();
        delivery.replace(Some((json, data)));
    };
    let host = Object::new(ctx.clone())?;
    host.set("deliver", Function::new(ctx.clone(), deliver)?)?;
    host.set("progress", Function::new(ctx.clone(), move |now: u32| line.store(now, Ordering::Relaxed))?)?;
    let script = format!(
        "{}\nimport * as three from 'three';\nexport const start = (host) => capture(three, () => import('{MODULE_NAME}'), host);",
        capture_module()
    );
    // A name that the resolver does not know, so that the asset cannot import it.
    let (module, evaluated) = Module::declare(ctx.clone(), "capture", script)?.eval()?;
    evaluated.finish::<()>()?;
    module.get::<_, Function>("start")?.call((host,))
}
