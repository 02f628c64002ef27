//! MARB's assembly spec: a list of part files, each with a transform.

mod relative;
mod transform;

use std::collections::BTreeSet;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde::de::IgnoredAny;

use self::relative::{Connectors, Relative};
use self::transform::{Placement, Transform};
use super::cad::{CadModel, CadPart, MAX_PLACEMENTS, Occurrence, too_many_placements};
use super::{names, solids};
use crate::Error;
use crate::input::{File, Kit, PLACEMENTS_SCHEMA, file_name, from_yaml};

/// The keys of a spec that play no part in grading. Any other unknown key is a mistake.
const UNUSED_KEYS: [&str; 13] = [
    "meta",
    "outputs",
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
    connector_metadata: Option<String>,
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
    place_relative_to: Option<Relative>,
    #[serde(default, rename = "role")]
    _role: IgnoredAny,
    #[serde(default, rename = "color_label")]
    _colour: IgnoredAny,
    #[serde(default, rename = "notes")]
    _notes: IgnoredAny,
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
    fn error(&self, file: &File, problem: &str) -> Error {
        file.error(format!("instance `{}` {problem}", self.id))
    }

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
        let connectors = self.connector_metadata.iter().filter(|_| self.has_relatives());
        let paths = sources.chain(self.manifests.iter().chain(connectors).map(String::as_str));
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

    fn has_relatives(&self) -> bool {
        self.instances.iter().any(|instance| instance.place_relative_to.is_some())
    }

    fn connectors(&self, file: &File, kit: &Kit) -> Result<Connectors, Error> {
        let path = self.connector_metadata.as_ref();
        let path = path.ok_or_else(|| file.error("it uses `place_relative_to`, and names no `connector_metadata`"))?;
        let absent = || file.error(format!("it needs the connector file {}, which is not in the kit", file_name(path)));
        Connectors::read(&File::open(kit.find(path).ok_or_else(absent)?)?)
    }

    /// Where each instance goes. One that is seated on another is placed after that one, whatever their order.
    fn placements(&self, file: &File, kit: &Kit, components: &[Component]) -> Result<Vec<Placement>, Error> {
        let connectors = self.has_relatives().then(|| self.connectors(file, kit)).transpose()?;
        let by_id: FxHashMap<_, _> = self.instances.iter().enumerate().map(|(index, it)| (&it.id, index)).collect();
        let origin = |instance: &Instance, frame: &str| {
            let found = connectors
                .as_ref()
                .and_then(|it| it.origin(instance.component_id.as_deref(), instance.source(components), frame));
            found.ok_or_else(|| instance.error(file, &format!("has no frame `{frame}` in the connector file")))
        };
        let mut placed: Vec<Option<Placement>> = vec![None; self.instances.len()];
        let mut pending: Vec<usize> = (0..placed.len()).rev().collect();
        while let Some(&index) = pending.last() {
            let instance = &self.instances[index];
            let placement = match &instance.place_relative_to {
                None => instance
                    .transform
                    .unwrap_or_default()
                    .placement()
                    .ok_or("has a transform with a number that is out of range"),
                Some(relative) => {
                    let unknown =
                        || instance.error(file, &format!("is placed on `{}`, which is no instance", relative.parent));
                    let parent = *by_id.get(&relative.parent).ok_or_else(unknown)?;
                    match placed[parent] {
                        Some((motion, scale)) => {
                            let seat =
                                motion.apply(&(origin(&self.instances[parent], &relative.parent_frame)? * scale));
                            relative.placement(instance.transform, origin(instance, &relative.frame)?, seat)
                        }
                        None if pending.len() > 2 * placed.len() => {
                            Err("is placed on itself, through `place_relative_to`")
                        }
                        None => {
                            pending.push(parent);
                            continue;
                        }
                    }
                }
            };
            placed[index] = Some(placement.map_err(|problem| instance.error(file, problem))?);
            pending.pop();
        }
        Ok(placed.into_iter().flatten().collect())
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
    let (components, mut loaded) = (spec.components(kit)?, FxHashMap::<_, Vec<CadPart>>::default());
    for (instance, (placement, scale)) in spec.instances.iter().zip(spec.placements(file, kit, &components)?) {
        let complain = |problem: &str| instance.error(file, problem);
        let path = instance
            .source(&components)
            .ok_or_else(|| complain("has no source_path, and no manifest lists its component_id"))?;
        let source = kit
            .find(path)
            .ok_or_else(|| complain(&format!("needs the part file {}, which is not in the kit", file_name(path))))?;
        let parts = match loaded.entry((source.name, scale.to_bits())) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let part = solids::read(&File::open(source)?, kit, scale)?;
                if part.parts.is_empty() {
                    return Err(Error::new(source.name, "it holds no solids"));
                }
                new.insert(model.absorb(part))
            }
        };
        let product = source.name.split('.').next().unwrap_or_default().to_owned();
        let whole = Arc::new(Occurrence { name: instance.id.clone(), product, parent: None });
        // A part file is one thing to whoever places it, however its maker divided it.
        let placed = |(index, part): (usize, &CadPart)| CadPart {
            name: names::of_body(
                &instance.id,
                part.name.rsplit('/').next().filter(|it| !it.is_empty()),
                index,
                parts.len(),
            ),
            occurrence: Some(whole.clone()),
            placement: placement.after(&part.placement),
            in_first_root: true,
            ..part.clone()
        };
        model.parts.extend(parts.iter().enumerate().map(placed));
        if model.parts.len() > MAX_PLACEMENTS {
            return Err(file.error(too_many_placements()));
        }
    }
    Ok(model)
}
