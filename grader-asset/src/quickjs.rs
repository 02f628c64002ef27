//! The native host: QuickJS with no file, network or process objects, under step, memory and time limits.

use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::mpsc;
use std::time::Duration;

use cpu_time::ProcessTime;
use rquickjs::loader::{BuiltinLoader, BuiltinResolver};
use rquickjs::{ArrayBuffer, Context, Ctx, Function, Runtime};

use crate::bytecode::declare;
use crate::realm::*;
use crate::session::{Session, Stop};
use crate::strip::prepare;

/// The most that `rquickjs` allows. It lets a simple function recurse deeper than Node does, which is 11,000 calls.
const SCRIPT_STACK_BYTES: usize = 16 << 20;
const THREAD_STACK_BYTES: usize = 32 << 20;
/// Reading the processor's clock is a system call.
const POLLS_PER_READING: u32 = 64;
/// How long past the limit the engine has to stop by itself and say where it was.
const GRACE_SECONDS: u64 = 2;

/// Three.js, as a module needs it.
#[derive(Debug, Clone, Default)]
pub struct Three {
    /// The text of [`THREE_CORE`].
    pub core: String,
    /// The text of [`THREE_SHADERS`], or nothing.
    pub shaders: String,
    /// A folder to keep scripts compiled in, which nobody but the user may be able to write.
    pub cache: Option<PathBuf>,
}

/// Runs a module, and hands `take` one or two snapshots, of which the last is the true one. An earlier one comes between
/// the two calls, so that it can be graded meanwhile, and is only followed by another if the second call differs.
///
/// Call it in a process of its own that then exits: the engine is left to the system to clear away, and a built-in
/// function that never polls is left running when the time is up.
pub fn run(text: &str, three: Three, mut take: impl FnMut(&[u8])) {
    let prepared = prepare(text);
    let Some(module) = prepared.module.clone() else { return take(&Session::new(&prepared).snapshot()) };
    let (sender, receiver) = mpsc::channel();
    let (started, own) = (ProcessTime::now(), prepared.clone());
    // None marks the end. If the thread cannot start or dies, the channel closes without it.
    let _ = std::thread::Builder::new().stack_size(THREAD_STACK_BYTES).spawn(move || {
        let hand_over = |snapshot| drop(sender.send(Some(snapshot)));
        if evaluate(Session::new(&own), module, &three, started, hand_over).is_ok() {
            let _ = sender.send(None);
        }
    });
    let cause = loop {
        match receiver.recv_timeout(Duration::from_millis(250)) {
            Ok(Some(snapshot)) => take(&snapshot),
            Ok(None) => return,
            Err(mpsc::RecvTimeoutError::Disconnected) => break Stop::Crash,
            // By the clock on the wall, a busy machine would fail a good module.
            Err(_) if started.elapsed().as_secs() >= TIME_LIMIT_SECONDS + GRACE_SECONDS => break Stop::Time,
            Err(_) => {}
        }
    };
    let mut session = Session::new(&prepared);
    session.stop(cause, "");
    take(&session.snapshot());
}

fn evaluate(
    session: Session,
    asset: String,
    three: &Three,
    started: ProcessTime,
    hand_over: impl Fn(Vec<u8>),
) -> rquickjs::Result<()> {
    let (runtime, stop) = limited_runtime(started)?;
    runtime.set_loader(
        BuiltinResolver::default().with_module("three").with_module(SHADERS_NAME).with_module(MODULE_NAME),
        BuiltinLoader::default()
            .with_module(MODULE_NAME, asset)
            .with_module(SHADERS_NAME, shaders_module(&three.shaders)),
    );
    let (context, session) = (Context::full(&runtime)?, Rc::new(RefCell::new(session)));
    context.with(|ctx| {
        let (step, mut forecast) = (start(&ctx, three, Rc::clone(&session))?, None);
        loop {
            let more = step.call::<_, bool>(()).and_then(|more| run_jobs(&ctx).map(|()| more));
            // The capture script catches all else that can be caught.
            if let Some(cause) = stop.get().or(more.is_err().then_some(Stop::Memory)) {
                let stack = ctx.catch().as_exception().and_then(|error| error.stack());
                session.borrow_mut().stop(cause, &stack.unwrap_or_default());
                break;
            } else if !more? {
                break;
            } else if let Some((terms, snapshot)) = forecast.is_none().then(|| session.borrow().forecast()).flatten() {
                forecast = Some(terms);
                hand_over(snapshot);
            }
        }
        if !forecast.is_some_and(|forecast| session.borrow().bears_out(&forecast)) {
            hand_over(session.borrow().snapshot());
        }
        rquickjs::Result::Ok(())
    })?;
    std::mem::forget((context, runtime, session));
    Ok(())
}

/// Runs what promises have queued, by waiting for one that nobody keeps.
fn run_jobs(ctx: &Ctx) -> rquickjs::Result<()> {
    match ctx.promise()?.0.finish() {
        Err(rquickjs::Error::WouldBlock) => Ok(()),
        ended => ended,
    }
}

/// A runtime, and the limit that it has passed.
fn limited_runtime(started: ProcessTime) -> rquickjs::Result<(Runtime, Rc<Cell<Option<Stop>>>)> {
    let runtime = Runtime::new()?;
    runtime.set_memory_limit(MEMORY_LIMIT_BYTES);
    runtime.set_max_stack_size(SCRIPT_STACK_BYTES);
    // The default collects cycles many times while Three.js loads.
    runtime.set_gc_threshold(64 << 20);
    let stop = Rc::new(Cell::new(None));
    let (cause, mut polls) = (Rc::clone(&stop), 0);
    runtime.set_interrupt_handler(Some(Box::new(move || {
        polls += 1;
        if polls > MAX_POLLS {
            cause.set(Some(Stop::Steps));
        } else if polls % POLLS_PER_READING == 0 && started.elapsed().as_secs() >= TIME_LIMIT_SECONDS {
            cause.set(Some(Stop::Time));
        }
        cause.get().is_some()
    })));
    Ok((runtime, stop))
}

/// Loads the capture script, and returns the function that takes its steps.
fn start<'js>(ctx: &Ctx<'js>, three: &Three, session: Rc<RefCell<Session>>) -> rquickjs::Result<Function<'js>> {
    let send = move |ctx: Ctx<'js>, topic: String, json: String, data: ArrayBuffer<'js>| {
        #[allow(unsafe_code)]
        // SAFETY: no script runs, to resize or detach the buffer, until the session has returned.
        let answer = session.borrow_mut().receive(&topic, json, unsafe { data.as_bytes() }.unwrap_or_default());
        ArrayBuffer::new_copy(ctx, answer)
    };
    let cached = |name: &str| three.cache.as_ref().map(|folder| folder.join(name));
    declare(ctx, "three", &three_module(&three.core), cached("three.bytecode").as_deref())?;
    // A name that the resolver does not know, so that the asset cannot import it.
    let (capture, evaluated) =
        declare(ctx, "main.js", &capture_module(), cached("capture.bytecode").as_deref())?.eval()?;
    evaluated.finish::<()>()?;
    capture.get::<_, Function>("start")?.call((Function::new(ctx.clone(), send)?,))
}
