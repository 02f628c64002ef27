//! Each feature through each interface that has it, on inputs that grow tenfold.

use std::path::{Path, PathBuf};

use anyhow::Result;
use plumbline_tasks::prism::Placed;

use super::batch::remove;
use super::browser;
use super::measure;
use super::measure::Cost;
use super::samples;
use super::setting::Setting;
use crate::build;
use crate::process::{Run, command, root};

#[derive(Clone, Copy, PartialEq)]
enum Feature {
    Grade,
    Inspect,
    Render,
    Kit,
}

struct Job {
    feature: Feature,
    input: String,
    /// The submission, then its reference if it has one.
    files: Vec<PathBuf>,
}

pub fn print(setting: &Setting, cli_only: bool) -> Result<()> {
    if !cli_only {
        build::site()?;
    }
    let jobs = jobs(setting)?;
    println!("| Feature | Input | Command line | Its peak memory | npm package | Its peak memory | Site |");
    println!("|---|---|--:|--:|--:|--:|--:|");
    for job in jobs {
        let (in_package, on_site) = match job.feature {
            Feature::Grade if !cli_only => (Some(job.in_package()?), Some(browser::on_site(&job.files)?)),
            Feature::Inspect if !cli_only => (Some(job.in_package()?), None),
            _ => (None, None),
        };
        let in_package = in_package.map_or("|".to_owned(), |cost| cost.to_string());
        let (name, on_site) = (job.feature.name(), on_site.map(Cost::time).unwrap_or_default());
        println!("| {name} | {} | {} | {in_package} | {on_site} |", job.input, job.on_command_line(setting)?);
    }
    Ok(())
}

fn jobs(setting: &Setting) -> Result<Vec<Job>> {
    use Feature::{Grade, Inspect, Kit, Render};
    let mut jobs = Vec::new();
    let mut add = |features: &[Feature], input: &str, files: &[PathBuf]| {
        jobs.extend(features.iter().map(|&feature| Job { feature, input: input.to_owned(), files: files.to_vec() }));
    };
    let counted = |count: usize, what: &str| format!("{count} {what}");

    type Make = fn(usize) -> Vec<Placed>;
    type Change = fn(&[Placed]) -> Vec<Placed>;
    let families: [(&[Feature], &str, Make, Change); 4] = [
        (&[Grade, Inspect, Render, Kit], "parts, assembled", samples::yard, <[Placed]>::to_vec),
        (&[Grade], "parts, turned, with 3% misplaced", samples::yard, samples::flawed),
        (&[Grade], "parts in a heap", samples::yard, samples::heap),
        (&[Grade], "screws and plates, turned, with 3% misplaced", samples::screws, samples::flawed),
    ];
    for (family, (features, what, make, change)) in families.into_iter().enumerate() {
        for count in [100, 1_000, 10_000] {
            let key = make(count);
            let run = samples::assembly(&format!("run{family}"), &change(&key))?;
            add(features, &counted(count, what), &[run, samples::assembly(&format!("key{family}"), &key)?]);
        }
    }
    add(&[Grade, Inspect, Render, Kit], "The gantry", &setting.gantry()?);
    let packed =
        ["runs/frontier", "reference_flat"].map(|name| setting.shared(&format!("corpus/assembly/{name}.step.gz")));
    add(&[Grade], "The gantry, gzipped", &packed);
    for (input, name) in [
        ("A robot arm with splines, from Fusion", "low-cost-robot/arm"),
        ("A machined part with splines, from NIST", "nist-smstestbed/827_9999_904"),
    ] {
        let file = setting.unzipped(&format!("corpus/step/{name}.step"))?;
        add(&[Grade, Inspect], input, &[file.clone(), file]);
    }
    for nodes in [50, 500, 5_000] {
        let files = [samples::estate("flawed", nodes, 0.6)?, samples::estate("good", nodes, 0.0)?];
        add(&[Grade, Render], &counted(nodes, "nodes of houses, flawed and turned"), &files);
    }
    for meshes in [10, 100, 1_000] {
        add(&[Grade, Render], &counted(meshes, "meshes in a module"), &[samples::bollards(meshes)?]);
    }
    jobs.sort_by_key(|job| job.feature as u8);
    Ok(jobs)
}

impl Feature {
    fn name(self) -> &'static str {
        ["grade", "inspect", "render", "kit"][self as usize]
    }
}

impl Job {
    fn on_command_line(&self, setting: &Setting) -> Result<Cost> {
        let (work, mut line) = (root().join("target/bench"), setting.subcommand(self.feature.name(), &self.files[0]));
        match self.feature {
            Feature::Grade => {
                line.args(self.files.get(1).iter().flat_map(|key| [Path::new("--ref"), key])).args(["--format", "json"])
            }
            Feature::Inspect => line.args(["--format", "json"]),
            Feature::Render => line.arg("--out").arg(work.join("picture.png")),
            Feature::Kit => {
                let task = work.join("task");
                remove(&task)?;
                setting.subcommand("task", "new").arg("--ref").arg(&self.files[1]).arg("--out").arg(&task).read()?;
                line = setting.subcommand("kit", &task);
                line.arg("--out").arg(work.join("kit.zip"))
            }
        };
        measure::plumbline(&line)
    }

    fn in_package(&self) -> Result<Cost> {
        let files = if self.feature == Feature::Inspect { &self.files[..1] } else { &self.files };
        measure::brief_peer(command("node web/bench/package.js").arg(self.feature.name()).args(files))
    }
}
