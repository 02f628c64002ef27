//! Lists and measures the parts of a scene.

use plumbline_report::number::{round, significant};
use plumbline_report::{Inspection, Solid, Unread};

use super::model::{Element, Kind};
use super::pascal::{Graph, place};
use super::picture::draw;
use super::survey::Survey;
use crate::error::Error;
use crate::geometry::Aabb;
use crate::input::File;
use crate::view::scene::Part;

pub(crate) fn inspect(file: &File) -> Result<Inspection, Error> {
    let house = place(&Graph::read(file)?).map_err(|cause| file.error(cause))?;
    let scene = draw(&house, &Survey::new(&house).map_err(|cause| file.error(cause))?.plan);
    let solid = |(Element(kind, _), part): (Element, &Part)| {
        let mesh = scene.shapes[part.shape].mesh();
        let bounds = Aabb::around(mesh.vertices.iter().map(|vertex| part.placement.apply(vertex)));
        // The rest are drawn as stand-ins, whose volumes mean nothing.
        let volume = matches!(kind, Kind::Wall | Kind::Slab | Kind::Stair | Kind::Column).then(|| mesh.mass());
        let volume = volume.filter(|mass| mass.volume > 0.0);
        let centre = volume.as_ref().map_or(bounds.centre(), |mass| part.placement.apply(&mass.centroid));
        Solid {
            name: part.name.clone(),
            entity: 0,
            colour: part.colour,
            bbox: Some(bounds.to_array().map(|side| round(side, 3))),
            volume: volume.map(|mass| significant(mass.volume, 8)),
            area: None,
            centroid: Some(centre.map(|value| round(value, 3)).into()),
        }
    };
    let solids: Vec<_> = house.all().zip(&scene.parts).map(solid).collect();
    let empty = (solids.is_empty() && house.unmeasured.is_empty()).then(|| "nothing is built".to_owned());
    let unread = |reason| Unread { name: file.input.name.to_owned(), entity: 0, reason };
    Ok(Inspection { solids, unverified: house.unmeasured.iter().cloned().chain(empty).map(unread).collect() })
}
