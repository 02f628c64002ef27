//! Builds the npm package and the site, and serves a preview of the site.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, ensure};

use crate::process::{Run, command};
use crate::results;
use crate::tools::{self, WASM_TARGET};

const BINDINGS: &str = "target/bindings";
/// Unless it is limited, `wasm-opt` merges most of a grade into one function, which then takes an engine a second to compile.
const FOR_SPEED: &str = "-O2 --one-caller-inline-max-function-size 200";
/// A preview stays out of `dist/`, which is what gets published.
const PREVIEW: &str = "target/preview-site";

/// The package of each library, and its name in JavaScript.
const GRADERS: [(&str, &str); 2] = [("plumbline-wasm", "grader"), ("plumbline-wasm-objects", "objects")];
const SIGHT: (&str, &str) = ("plumbline-wasm-sight", "sight");
const PAGES: [&str; 2] = ["plumbline-web", "plumbline-results"];

#[derive(clap::Args, Default)]
pub struct SiteOptions {
    /// Add the vision model's weights (815 MB): from this folder, or else from `plumbline setup`
    #[arg(long, value_name = "DIR", value_parser = |path: &str| std::path::absolute(path))]
    sight: Option<Option<PathBuf>>,
}

#[derive(clap::Args)]
pub struct ServeOptions {
    /// The port, on 127.0.0.1
    #[arg(long, default_value_t = 8080)]
    port: u16,
    /// Fill the results pages, which takes a build of the command line
    #[arg(long)]
    results: bool,
    #[command(flatten)]
    site: SiteOptions,
}

#[derive(Clone, Copy, PartialEq)]
enum Build {
    Release,
    /// It leaves out the slow steps that only make downloads smaller.
    Preview,
}

pub fn npm() -> Result<()> {
    graders(Build::Release, true)?;
    command("node grader-wasm/pack.js").arg(env!("CARGO_PKG_VERSION")).run()
}

pub fn site() -> Result<()> {
    site_with(&SiteOptions::default())
}

pub fn site_with(options: &SiteOptions) -> Result<()> {
    let weights = options.weights()?;
    npm()?;
    pages(Build::Release)?;
    assemble("dist", true, weights.as_deref(), true)
}

pub fn serve(options: &ServeOptions) -> Result<()> {
    let weights = options.site.weights()?;
    let build = || {
        graders(Build::Preview, weights.is_some())?;
        pages(Build::Preview)?;
        assemble(PREVIEW, weights.is_some(), weights.as_deref(), options.results)
    };
    build()?;
    let mut server = command(&format!("node web/serve.js {PREVIEW} {}", options.port));
    let mut server = server.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().context("cannot start Node")?;
    let mut changes = server.stdout.take().expect("it is piped");
    // One read takes all the changes that were made during the last build.
    while changes.read(&mut [0; 4096])? > 0 {
        match build() {
            Ok(()) => eprintln!("Rebuilt. Reload the page."),
            Err(error) => eprintln!("error: {error:#}"),
        }
    }
    ensure!(server.wait()?.success(), "cannot serve on port {}", options.port);
    Ok(())
}

impl SiteOptions {
    /// The folder of the vision model's files, if the site is to serve them.
    fn weights(&self) -> Result<Option<PathBuf>> {
        let Some(None) = &self.sight else { return Ok(self.sight.clone().flatten()) };
        tools::for_site()?;
        results::build_program()?;
        let printed = results::plumbline("setup").read()?;
        let (_, folder) = printed.rsplit_once("The vision model is in ").context("`setup` named no folder")?;
        Ok(Some(folder.into()))
    }
}

fn graders(build: Build, with_sight: bool) -> Result<()> {
    tools::for_site()?;
    let libraries: Vec<_> = GRADERS.into_iter().chain(with_sight.then_some(SIGHT)).collect();
    // Built together, they share one build of the core. A preview's grader is as fast as a release's.
    let packages = libraries.iter().map(|(package, _)| format!("--package={package}"));
    command(&format!("cargo build --profile wasm --target {WASM_TARGET}")).args(packages).run()?;
    // The package names each module's URL itself, and starts it afresh after a crash.
    let options = "--omit-default-module-path --experimental-reset-state-function";
    for (package, name) in libraries {
        let built = format!("wasm/{}", package.replace('-', "_"));
        bind(&built, name, options, (build == Build::Release).then_some(FOR_SPEED))?;
    }
    Ok(())
}

fn pages(build: Build) -> Result<()> {
    let (profile, level) = if build == Build::Release { ("site", Some("-Oz")) } else { ("preview", None) };
    command(&format!("cargo build --profile {profile} --target {WASM_TARGET} --package plumbline-web")).run()?;
    PAGES.into_iter().try_for_each(|name| bind(&format!("{profile}/{name}"), name, "", level))
}

/// Turns a built module into `<name>.js` and `<name>_bg.wasm`, and runs `wasm-opt` on that if there is a `level`.
fn bind(built: &str, name: &str, options: &str, level: Option<&str>) -> Result<()> {
    let built = format!("target/{WASM_TARGET}/{built}.wasm");
    let (module, stamp) = (format!("{BINDINGS}/{name}_bg.wasm"), format!("{BINDINGS}/{name}.finished"));
    let recipe = format!("{built} {:?} {options} {level:?}", fs::metadata(&built)?.modified()?);
    if fs::read_to_string(&stamp).is_ok_and(|last| last == recipe) {
        return Ok(());
    }
    drop(fs::remove_file(&stamp));
    command(&format!("wasm-bindgen {built} --target web {options} --out-dir {BINDINGS} --out-name {name}")).run()?;
    if let Some(level) = level {
        command(&format!("wasm-opt {level} {module} --output {module}")).run()?;
    }
    Ok(fs::write(stamp, recipe)?)
}

fn assemble(folder: &str, with_sight: bool, weights: Option<&Path>, with_results: bool) -> Result<()> {
    let mut assemble = command(&format!("node web/assemble.js {folder}"));
    assemble.args(with_sight.then_some("--sight")).args(with_results.then_some("--results"));
    if let Some(weights) = weights {
        assemble.arg("--weights").arg(weights);
    }
    assemble.run()?;
    if with_results { results::write(Path::new(folder)) } else { Ok(()) }
}
