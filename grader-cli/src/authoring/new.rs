//! `plumbline task new`: a task folder from a key, or from a seed.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, ensure};
use plumbline_core::authoring::{AnswerKey, hashes};
use plumbline_core::sha256;
use plumbline_report::number::counted;
use plumbline_tasks::frame::{self, PART_COUNTS};
use plumbline_tasks::house::House;
use plumbline_tasks::step::{self, Export};
use serde_json::json;

use super::{BRIEF_FILE, brief};
use crate::files::{self, Loaded};
use crate::output;

const DEFAULT_PARTS: usize = 60;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("origin").required(true))]
pub struct Args {
    /// The answer key: a STEP assembly, a Pascal scene or a house layout
    #[arg(long = "ref", value_name = "FILE", group = "origin")]
    reference: Option<PathBuf>,
    /// Make up a fresh frame or house instead
    #[arg(long, group = "origin", value_name = "WHAT", num_args = 0..=1, default_missing_value = "frame")]
    generate: Option<Generated>,
    /// How many parts the frame has [default: 60]
    #[arg(long, value_name = "N", conflicts_with = "reference",
        value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(*PART_COUNTS.start() as u64..=*PART_COUNTS.end() as u64))]
    parts: Option<usize>,
    /// The seed, of up to 32 hexadecimal digits. A held-out task always draws its own [default: random]
    #[arg(long, value_name = "HEX", conflicts_with_all = ["reference", "held_out"], value_parser = |text: &str| u128::from_str_radix(text, 16))]
    seed: Option<u128>,
    /// Leave the key out of the folder, and pin its SHA-256
    #[arg(long)]
    held_out: bool,
    /// Where the key of a held-out frame or house goes, with its seed in it [default: DIR.key.step or DIR.key.json, beside the folder]
    #[arg(long, value_name = "FILE", requires = "held_out", conflicts_with = "reference")]
    key_out: Option<PathBuf>,
    /// The task's name [default: the folder's]
    #[arg(long)]
    name: Option<String>,
    /// The folder to make
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Generated {
    Frame,
    House,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let out = std::path::absolute(&args.out)?;
    ensure!(!out.exists() || files::list(&out)?.is_empty(), "{}: this folder is not empty", args.out.display());
    let folder = out.file_name().context("--out has to end in a folder's name")?.to_string_lossy();
    let name = args.name.as_deref().unwrap_or(&folder);

    let seed = || args.seed.map_or_else(random_seed, Ok);
    let (key, description) = match (&args.reference, args.generate) {
        (Some(path), _) => (Loaded::read(path)?, None),
        (None, Some(Generated::House)) => {
            ensure!(args.parts.is_none(), "--parts is for frames: a house's seed decides its size");
            let (key, brief) = made_up_house(seed()?);
            (key, Some(brief))
        }
        (None, _) => (made_up_frame(seed()?, args.parts.unwrap_or(DEFAULT_PARTS)), None),
    };
    let answer = AnswerKey::read(key.input(), &[], None)?;
    let source = match args.held_out {
        true => format!("sha256: {}", json!(hashes(key.input())[0])),
        false => format!("file: {}", json!(key.name)),
    };
    let mut task =
        format!("schema: plumbline.task/1\ntask: {}\nlane: {}\nkey: {{{source}}}\n", json!(name), answer.lane());
    let (mut words, mut advice) = (brief::draft(name, &answer), String::new());
    match &answer {
        AnswerKey::Assembly(assembly) => {
            ensure!(assembly.instances.len() > 1, "{}: it has one solid, and an assembly needs more", key.name);
            task += &super::assembly::rules(key.input(), assembly)?;
            if args.generate.is_some() {
                words = format!("# {name}\n\n{}\n{}", frame::BRIEF, brief::extent(assembly));
            } else {
                let (parts, shapes) =
                    (counted(assembly.instances.len(), "part"), counted(assembly.parts.len(), "shape"));
                advice = format!(
                    "It has {parts} of {shapes}. Name them in task.yaml, and describe the design in {BRIEF_FILE}.\n"
                );
            }
        }
        AnswerKey::House(_) => match description {
            Some(description) => words = format!("# {name}\n\n{description}"),
            None => advice = format!("Add to {BRIEF_FILE} the dimensions that a builder needs.\n"),
        },
    }

    std::fs::create_dir_all(&out).with_context(|| format!("{}: cannot make it", args.out.display()))?;
    if !args.held_out {
        files::create(&out.join(&key.name), &key.bytes, files::PUBLIC)?;
    } else if args.generate.is_some() {
        let path = args.key_out.clone().unwrap_or(out.with_file_name(key.name.replacen(
            "reference",
            &format!("{folder}.key"),
            1,
        )));
        keep_secret(&key, &path, &out)?;
        advice = format!("Its key and seed are in {}. Keep that file secret, and do not lose it.\n", path.display());
    }
    files::create(&out.join("task.yaml"), task.as_bytes(), files::PUBLIC)?;
    files::create(&out.join(BRIEF_FILE), words.as_bytes(), files::PUBLIC)?;
    let reference = if args.held_out { " --ref KEY" } else { "" };
    output::emit(
        &format!("Made the task. {advice}Then run `plumbline task check {}{reference}`.\n", args.out.display()),
        None,
    )?;
    Ok(ExitCode::SUCCESS)
}

fn keep_secret(key: &Loaded, path: &Path, task: &Path) -> Result<()> {
    let folder = std::path::absolute(path)?.parent().and_then(|folder| folder.canonicalize().ok());
    let is_inside = folder.is_some_and(|folder| task.canonicalize().is_ok_and(|task| folder.starts_with(task)));
    ensure!(!is_inside, "{}: a held-out key does not go in the task's folder, which is public", path.display());
    files::create(path, &key.bytes, files::PRIVATE)
}

fn random_seed() -> Result<u128> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| anyhow!("the system gave no random seed: {error}"))?;
    Ok(u128::from_be_bytes(bytes))
}

/// The dice are SHA-256 of the seed and a count, so the choices that a kit shows do not give the others away.
fn dice(what: &'static str, seed: u128) -> impl FnMut(usize) -> usize {
    let mut throws = 0;
    move |sides| {
        throws += 1;
        let digest = sha256(format!("plumbline {what} 1 {seed:032x} {throws}").as_bytes());
        u32::from_str_radix(&digest[..8], 16).expect("a digest is hexadecimal") as usize % sides
    }
}

/// The key and the brief.
fn made_up_house(seed: u128) -> (Loaded, String) {
    let house = House::draw(&mut dice("house", seed));
    let scene = house.scene(&format!("plumbline task new --generate house --seed {seed:032x}"));
    (Loaded::new("reference.json", scene.into_bytes()), house.brief())
}

fn made_up_frame(seed: u128, parts: usize) -> Loaded {
    let text = step::write("frame", &frame::frame(parts, &mut dice("frame", seed)), Export::default());
    let origin = format!("HEADER;\n/* plumbline task new --generate --parts {parts} --seed {seed:032x} */\n");
    Loaded::new("reference.step", text.replacen("HEADER;\n", &origin, 1).into_bytes())
}
