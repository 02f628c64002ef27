//! Gives each of some dropped files the role that its content allows. A name counts only where another file cites it.

use plumbline_report::{Kind, Lane};

use super::inputs::{Held, Inputs, Task};

/// The right answer that an object's task may keep in its folder.
const MODEL_ANSWER: &str = "reference.ts";

#[derive(Default)]
pub struct Sorted {
    /// Files that could each be a submission.
    pub works: Vec<Held>,
    pub reference: Option<Held>,
    pub kit: Vec<Held>,
    /// Whether the kit's files are all ones that the job lacked, and so add to its kit.
    pub completes_kit: bool,
    pub task: Option<Task>,
    pub bindings: Option<Held>,
    pub answers: Option<Held>,
    /// The names of the files that have no role.
    pub left_out: Vec<String>,
    pub lane: Option<Lane>,
}

/// `job` is the one in hand, whose own files may cite the files. An error says why they are refused.
pub fn sort(mut files: Vec<Held>, job: &Inputs) -> Result<Sorted, String> {
    let citing = files.iter().chain(&job.submission).chain(&job.reference);
    let cited: Vec<_> = citing.flat_map(Held::cited).cloned().collect();
    let is_unusable = |held: &mut Held| matches!(held.kind, Kind::Other(_)) && !held.is_among(&cited);
    let unusable: Vec<_> = files.extract_if(.., is_unusable).collect();
    let lane = lane_of(&files)?;
    let task = at_most_one(files.extract_if(.., |held| matches!(held.kind, Kind::Task(_))), "task")?.and_then(as_task);
    if let Some(file) = task.as_ref().and_then(|task| task.file.as_ref()) {
        files.retain(|held| held.folder != file.folder || held.name() != MODEL_ANSWER);
    }
    let keyless = job.task.as_ref().filter(|task| task.file.is_some() && job.reference.is_none());
    let key = task.as_ref().or(keyless).and_then(|task| task.entry.key_file.clone());
    // Of two files with the key's name, the one beside the task is the key.
    let home = task.as_ref().and_then(|task| task.file.as_ref()).map(|file| file.folder.clone());
    let is_key = |held: &Held| Some(held.name()) == key && home.as_ref().is_none_or(|home| *home == held.folder);
    let reference = at_most_one(files.extract_if(.., |held| held.kind == Kind::Layout || is_key(held)), "reference")?;
    let bindings = at_most_one(files.extract_if(.., |held| held.kind == Kind::Bindings), "bindings file")?;
    let answers = at_most_one(files.extract_if(.., |held| held.kind == Kind::Answers), "file of answers")?;

    let in_kit: Vec<bool> = files.iter().map(|held| is_part(held, &files, &cited)).collect();
    let (kit, works): (Vec<_>, Vec<_>) = files.into_iter().zip(in_kit).partition(|(_, in_kit)| *in_kit);
    let [kit, works]: [Vec<Held>; 2] = [kit, works].map(|files| files.into_iter().map(|(held, _)| held).collect());

    // Tasks, kits and folders come with briefs and pictures. Any other unusable file may be the very one to grade.
    let has_papers = task.is_some() || !kit.is_empty();
    let is_empty = !has_papers && works.is_empty() && [&reference, &bindings, &answers].iter().all(|it| it.is_none());
    match unusable.iter().find(|held| is_empty || (!has_papers && held.folder.is_none())) {
        Some(held) => return Err(refusal(held, "graded")),
        None if is_empty => return Err("There is no file in what was dropped.".to_owned()),
        None => {}
    }
    let completes_kit = kit.iter().all(|held| held.folder.is_none() && held.is_among(&cited));
    let left_out = unusable.iter().map(Held::name).collect();
    Ok(Sorted { works, reference, kit, completes_kit, task, bindings, answers, left_out, lane })
}

/// Says why a file cannot be `purpose`, such as `the reference`.
pub fn refusal(held: &Held, purpose: &str) -> String {
    format!("{}: it cannot be {purpose}, because {}.", held.name(), held.kind.description())
}

fn lane_of(files: &[Held]) -> Result<Option<Lane>, String> {
    let mut lanes = files.iter().filter_map(|held| Some((held.name(), held.kind.lane()?)));
    let Some((first, lane)) = lanes.next() else { return Ok(None) };
    match lanes.find(|(_, other)| *other != lane) {
        Some((second, other)) => Err(format!("{first} belongs to the {lane} lane, and {second} to the {other} lane.")),
        None => Ok(Some(lane)),
    }
}

fn at_most_one(mut files: impl Iterator<Item = Held>, role: &str) -> Result<Option<Held>, String> {
    match (files.next(), files.next()) {
        (Some(first), Some(second)) => {
            Err(format!("{} and {} are each a {role}; drop one.", first.name(), second.name()))
        }
        (first, _) => Ok(first),
    }
}

fn as_task(held: Held) -> Option<Task> {
    let Kind::Task(entry) = held.kind.clone() else { return None };
    Some(Task { entry, file: Some(held) })
}

/// A STEP file that no file cites, and that cites none, is a part if it lies among too many others to be a submission or its reference.
fn is_part(held: &Held, files: &[Held], cited: &[String]) -> bool {
    if held.kind != Kind::Solids || held.is_among(cited) {
        return matches!(held.kind, Kind::Solids | Kind::Kit | Kind::Other(_));
    }
    if !held.cited().is_empty() {
        return false;
    }
    let neighbours = || files.iter().filter(|other| other.folder == held.folder);
    let among_cited = neighbours().any(|other| other.is_among(cited));
    let beside_list = neighbours().any(|other| !other.cited().is_empty() && !other.is_among(cited));
    let room = match (among_cited, &held.folder) {
        (true, Some(_)) if !beside_list => 0,
        (true, _) => 1,
        (false, Some(_)) => 2,
        (false, None) => return false,
    };
    let is_loose = |other: &&Held| other.kind == Kind::Solids && !other.is_among(cited) && other.cited().is_empty();
    neighbours().filter(is_loose).nth(room).is_some()
}
