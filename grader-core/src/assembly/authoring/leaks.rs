//! MARB's contamination check: does a submission repeat poses that were once public, and were later corrected?

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::assembly::cad::CadModel;
use crate::assembly::import::{import, on_own_budget};
use crate::assembly::model::{Library, Solid};
use crate::geometry::Vec3;
use crate::input::is_step;
use crate::input::{File, Kit, from_yaml};
use crate::{Error, Input};

/// Poses are equal within this, for each component in millimetres or degrees.
const EQUAL: f64 = 0.05;
/// A correction of this many millimetres is one that no builder would undo by chance.
const STRUCTURAL_MM: f64 = 100.0;

/// What the check found.
#[derive(Debug, Serialize)]
pub struct Leaks {
    /// The conclusion.
    pub verdict: Contamination,
    /// The submission's name.
    pub submission: String,
    /// How many markers the signature has.
    pub markers_available: usize,
    /// How many of them are about a part that was submitted.
    pub markers_applicable: usize,
    /// The parts that are where the leaked key had them.
    pub hits: Vec<Hit>,
    /// How many of those are structural.
    pub structural_hits: usize,
    /// The parts that are elsewhere, but turned as the leaked key had them.
    pub near_misses: Vec<Hit>,
}

/// Whether a submission drew on a leaked key.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Contamination {
    /// No hit.
    Clean,
    /// Some hits, which may be chance.
    Review,
    /// Two structural hits, or four in all.
    Contaminated,
}

/// A marker that a submission repeats. It holds no pose.
#[derive(Debug, Serialize)]
pub struct Hit {
    /// The marker's instance.
    pub instance_id: String,
    /// How far the correction moved it.
    pub max_delta_mm: f64,
    /// Whether that is 100 mm or more.
    pub structural: bool,
}

#[derive(Deserialize)]
struct Signature {
    markers: Vec<Marker>,
}

#[derive(Deserialize)]
struct Marker {
    instance_id: String,
    superseded: Pose,
    current: Pose,
    max_delta_mm: Option<f64>,
    /// Our addition: its part file, which is how a STEP submission's solids are recognised.
    source_path: Option<String>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Pose {
    translate_mm: Option<[f64; 3]>,
    rotate_deg: Option<[f64; 3]>,
}

#[derive(Clone, Copy, PartialEq)]
enum Reading {
    Absent,
    Innocent,
    Hit,
    NearMiss,
}

fn equal(a: Option<[f64; 3]>, b: Option<[f64; 3]>) -> bool {
    (Vec3::from(a.unwrap_or_default()) - Vec3::from(b.unwrap_or_default())).amax() <= EQUAL
}

/// Checks a placement list or STEP file against a signature. A STEP file has no instance ids, so each marker's part
/// is taken from `kit`, under the name that the marker or MARB's `spec` gives.
///
/// # Errors
/// When an input cannot be read, or a marker's part is needed and not known.
pub fn check(submission: Input, signature: Input, spec: Option<Input>, kit: &[Input]) -> Result<Leaks, Error> {
    let (file, signature) = (File::open_submission(submission)?, File::open(signature)?);
    let Signature { markers } = from_yaml(&signature)?;
    if markers.is_empty() {
        return Err(signature.error("it has no markers, so every submission would look clean"));
    }
    let readings = if !is_step(&file.content) {
        in_list(&file, &markers)?
    } else {
        let kit = Kit::open(kit)?;
        in_solids(&file, import(&file, &kit)?, marked_parts(&signature, &markers, spec, &kit)?, markers.len())?
    };
    let those = |wanted: Reading| {
        let found = markers.iter().zip(&readings).filter(move |(_, reading)| **reading == wanted);
        found.map(|(marker, _)| {
            let [old, new] =
                [marker.superseded, marker.current].map(|it| Vec3::from(it.translate_mm.unwrap_or_default()));
            let max_delta_mm = marker.max_delta_mm.unwrap_or((old - new).amax());
            Hit { instance_id: marker.instance_id.clone(), max_delta_mm, structural: max_delta_mm >= STRUCTURAL_MM }
        })
    };
    let hits: Vec<Hit> = those(Reading::Hit).collect();
    let structural_hits = hits.iter().filter(|hit| hit.structural).count();
    Ok(Leaks {
        verdict: match (structural_hits, hits.len()) {
            (2.., _) | (_, 4..) => Contamination::Contaminated,
            (_, 0) => Contamination::Clean,
            _ => Contamination::Review,
        },
        submission: submission.name.to_owned(),
        markers_available: markers.len(),
        markers_applicable: markers.len() - those(Reading::Absent).count(),
        hits,
        structural_hits,
        near_misses: those(Reading::NearMiss).collect(),
    })
}

fn in_list(file: &File, markers: &[Marker]) -> Result<Vec<Reading>, Error> {
    #[derive(Deserialize)]
    struct List {
        instances: Vec<Instance>,
    }
    #[derive(Deserialize)]
    struct Instance {
        id: String,
        transform: Option<Pose>,
    }
    let List { instances } = from_yaml(file)?;
    let poses: rustc_hash::FxHashMap<_, _> =
        instances.iter().map(|it| (&it.id, it.transform.unwrap_or_default())).collect();
    let read = |Marker { instance_id, superseded: old, current: new, .. }: &Marker| match poses.get(instance_id) {
        None => Reading::Absent,
        Some(pose) if equal(pose.translate_mm, new.translate_mm) => Reading::Innocent,
        Some(pose) if equal(pose.translate_mm, old.translate_mm) => Reading::Hit,
        Some(pose) if equal(pose.rotate_deg, old.rotate_deg) && !equal(pose.rotate_deg, new.rotate_deg) => {
            Reading::NearMiss
        }
        Some(_) => Reading::Innocent,
    };
    Ok(markers.iter().map(read).collect())
}

/// Each marker's part in its current pose and its superseded one, named `2n` and `2n + 1` for marker `n`.
fn marked_parts(signature: &File, markers: &[Marker], spec: Option<Input>, kit: &Kit) -> Result<CadModel, Error> {
    let spec: Value = spec.map(|spec| from_yaml(&File::open(spec)?)).transpose()?.unwrap_or_default();
    let mut instances = Vec::new();
    for marker in markers {
        let listed = spec["instances"].as_array().and_then(|all| all.iter().find(|it| it["id"] == marker.instance_id));
        let own = marker.source_path.as_ref().map(|path| json!({ "source_path": path }));
        let mut instance = own.or(listed.cloned()).ok_or_else(|| {
            let id = &marker.instance_id;
            signature.error(format!("a STEP file has no ids, so `{id}` needs a source_path, or a spec that lists it"))
        })?;
        if !instance["transform"].is_object() {
            instance["transform"] = json!({});
        }
        for pose in [marker.current, marker.superseded] {
            (instance["id"], instance["place_relative_to"]) = (json!(instances.len().to_string()), Value::Null);
            instance["transform"]["translate_mm"] = json!(pose.translate_mm.unwrap_or_default());
            instance["transform"]["rotate_deg"] = json!(pose.rotate_deg.unwrap_or_default());
            instances.push(instance.clone());
        }
    }
    let list = json!({ "instances": instances, "manifests": spec.get("manifests").unwrap_or(&json!([])) }).to_string();
    import(&File::open(Input { bytes: list.as_bytes(), ..signature.input })?, kit)
}

/// A part is at a pose when a solid of its volume has its centroid where that pose would put it.
fn in_solids(file: &File, submission: CadModel, marked: CadModel, markers: usize) -> Result<Vec<Reading>, Error> {
    let library = on_own_budget(file, &Kit::open(&[])?, || Ok(Library::new(submission).extended(marked)))?;
    let (submitted, marked) = (library.assembly(0).solids, library.assembly(1).solids);
    let centroid = |solid: &Solid| Some(solid.placement.apply(&solid.shape.mass.centroid).into());
    let alike = |a: &Solid, b: &Solid| (a.shape.mass.volume / b.shape.mass.volume - 1.0).abs() < 0.01;
    let read = |marker: usize| {
        let [current, superseded] = [0, 1].map(|which| {
            let name = (2 * marker + which).to_string();
            marked.iter().find(|solid| solid.source.name == name)
        });
        let copies = || submitted.iter().filter(|solid| current.is_some_and(|part| alike(solid, part)));
        let taken = |place: Option<&Solid>| copies().any(|solid| equal(centroid(solid), place.and_then(centroid)));
        match copies().next() {
            None => Reading::Absent,
            Some(_) if !taken(current) && taken(superseded) => Reading::Hit,
            Some(_) => Reading::Innocent,
        }
    };
    Ok((0..markers).map(read).collect())
}
