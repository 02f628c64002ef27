//! MARB's assembly spec: a list of part files, each with a transform.

use std::collections::BTreeSet;
use std::collections::hash_map::Entry;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::cad::{CadModel, CadPart, MAX_PLACEMENTS, too_many_placements};
use super::step;
use crate::Error;
use crate::geometry::{Rigid, Vec3};
use crate::input::{File, Kit, PLACEMENTS_SCHEMA, file_name, from_yaml};

/// The keys of a spec that play no part in grading. Any other unknown key is a mistake.
const UNUSED_KEYS: [&str; 14] = [
    "meta",
    "outputs",
    "connector_metadata",
    "active_variant",
    "variants",
    "reference_assets",
    "protected_paths",
    "bom",
    "assumptions",
    "constraints",
    "review_views",
    "assembly_sequence",
    "not_built_yet",
    "validation",
];

#[derive(Deserialize)]
pub(crate) struct Spec {
    schema_version: Option<String>,
    instances: Vec<Instance>,
    #[serde(default)]
    manifests: Vec<String>,
    #[serde(default)]
    component_roots: Vec<String>,
    #[serde(flatten)]
    others: std::collections::BTreeMap<String, IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Instance {
    id: String,
    source_path: Option<String>,
    component_id: Option<String>,
    transform: Option<Transform>,
    place_relative_to: Option<IgnoredAny>,
    #[serde(default, rename = "role")]
    _role: IgnoredAny,
    #[serde(default, rename = "color_label")]
    _colour: IgnoredAny,
    #[serde(default, rename = "notes")]
    _notes: IgnoredAny,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Transform {
    translate_mm: [f64; 3],
    rotate_deg: [f64; 3],
    source_origin_mm: [f64; 3],
    scale: Option<f64>,
}

#[derive(Deserialize)]
struct Manifest {
    components: Vec<Component>,
}

#[derive(Deserialize)]
struct Component {
    id: String,
    source_path: String,
}

impl Instance {
    fn source<'a>(&'a self, components: &'a [Component]) -> Option<&'a str> {
        let listed = || components.iter().find(|component| Some(&component.id) == self.component_id.as_ref());
        self.source_path.as_deref().or_else(|| listed().map(|component| component.source_path.as_str()))
    }
}

impl Spec {
    /// The files that it names and the kit lacks: for each, the paths to try from its own folder.
    pub fn lacking(&self, kit: &Kit) -> Vec<Vec<String>> {
        let components = self.components(kit).unwrap_or_default();
        let sources = self.instances.iter().filter_map(|instance| instance.source(&components));
        let paths = sources.chain(self.manifests.iter().map(String::as_str));
        let places = |path: &str| {
            let path = path.replace('\\', "/");
            let under = |root| [format!("{root}/{path}"), format!("{root}/{}", path.trim_start_matches("CAD/"))];
            [path.clone(), file_name(&path).to_owned()]
                .into_iter()
                .chain(self.component_roots.iter().flat_map(under))
                .collect()
        };
        BTreeSet::from_iter(paths.filter(|path| kit.find(path).is_none())).into_iter().map(places).collect()
    }

    pub fn read(file: &File) -> Result<Self, Error> {
        let spec: Self = from_yaml(file)?;
        if let Some(key) = spec.others.keys().find(|key| !UNUSED_KEYS.contains(&key.as_str())) {
            return Err(file.error(format!("`{key}` is not a key of an assembly spec")));
        }
        match spec.schema_version.as_deref() {
            Some(other) if other != PLACEMENTS_SCHEMA => {
                Err(file.error(format!("its schema_version is {other:?}, and Plumbline reads {PLACEMENTS_SCHEMA:?}")))
            }
            _ => Ok(spec),
        }
    }

    fn components(&self, kit: &Kit) -> Result<Vec<Component>, Error> {
        let manifests = self.manifests.iter().filter_map(|path| kit.find(path));
        let lists =
            manifests.map(|manifest| from_yaml::<Manifest>(&File::open(manifest)?)).collect::<Result<Vec<_>, _>>()?;
        Ok(lists.into_iter().flat_map(|manifest| manifest.components).collect())
    }

    /// The name of each instance's part file, for those that have one.
    pub fn part_files(&self, kit: &Kit) -> Result<Vec<String>, Error> {
        let components = self.components(kit)?;
        Ok(self
            .instances
            .iter()
            .filter_map(|instance| instance.source(&components))
            .map(|path| file_name(path).to_owned())
            .collect())
    }
}

/// Builds the assembly that a placement list describes.
pub(super) fn read(file: &File, kit: &Kit) -> Result<CadModel, Error> {
    let (spec, mut model) = (Spec::read(file)?, CadModel::default());
    let (components, mut loaded) = (spec.components(kit)?, rustc_hash::FxHashMap::<_, Vec<CadPart>>::default());
    for instance in &spec.instances {
        let complain = |problem: &str| file.error(format!("instance `{}` {problem}", instance.id));
        if instance.place_relative_to.is_some() {
            return Err(complain("is placed by connector frames; give it a `transform` instead"));
        }
        let path = instance
            .source(&components)
            .ok_or_else(|| complain("has no source_path, and no manifest lists its component_id"))?;
        let source = kit
            .find(path)
            .ok_or_else(|| complain(&format!("needs the part file {}, which is not in the kit", file_name(path))))?;
        let transform = instance.transform.unwrap_or_default();
        let (placement, scale) =
            transform.placement().ok_or_else(|| complain("has a transform with a number that is out of range"))?;
        let parts = match loaded.entry((source.name, scale.to_bits())) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let part = step::read(&File::open(source)?, kit, scale)?;
                if part.parts.is_empty() {
                    return Err(Error::new(source.name, "it holds no solids"));
                }
                new.insert(model.absorb(part))
            }
        };
        let placed = |part: &CadPart| CadPart {
            name: instance.id.clone(),
            placement: placement.after(&part.placement),
            in_first_root: true,
            ..part.clone()
        };
        model.parts.extend(parts.iter().map(placed));
        if model.parts.len() > MAX_PLACEMENTS {
            return Err(file.error(too_many_placements()));
        }
    }
    Ok(model)
}

impl Transform {
    /// The motion of the part once it has been scaled about its file's origin, and that scale.
    fn placement(&self) -> Option<(Rigid, f64)> {
        let scale = self.scale.unwrap_or(1.0);
        let numbers = [self.translate_mm, self.rotate_deg, self.source_origin_mm].concat();
        ((1e-6..1e6).contains(&scale) && numbers.iter().all(|number| number.abs() < 1e9)).then_some(())?;
        let turn = |axis: usize| Rigid::turn(&Vec3::ith(axis, 1.0), self.rotate_deg[axis].to_radians()).snapped();
        let turned =
            turn(2).after(&turn(1)).after(&turn(0)).after(&Rigid::shift(-Vec3::from(self.source_origin_mm) * scale));
        Some((Rigid::shift(self.translate_mm.into()).after(&turned), scale))
    }
}
