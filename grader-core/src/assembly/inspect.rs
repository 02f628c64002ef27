//! Lists and measures the solids of a file.

use plumbline_report::number::{round, significant};
use plumbline_report::{Inspection, Solid, Unread};

use crate::assembly::cad::Role;
use crate::assembly::import::import;
use crate::assembly::model::{self, Library};
use crate::error::Error;
use crate::input::{File, Kit};
use crate::threads;

pub(crate) fn inspect(file: &File) -> Result<Inspection, Error> {
    let library = Library::for_measuring(import(file, &Kit::open(&[])?)?);
    let assembly = library.assembly(0);
    let present: Vec<_> =
        assembly.solids.iter().filter(|solid| solid.source.role != Role::Absent && !solid.shape.is_sheet()).collect();
    let mut unverified: Vec<Unread> = assembly.solids.iter().flat_map(faults_of).collect();
    unverified.extend(assembly.surfaces.iter().map(open_surface));
    if assembly.solids.is_empty() && unverified.is_empty() {
        unverified.push(Unread {
            name: file.input.name.to_owned(),
            entity: 0,
            reason: "the file holds no solids".to_owned(),
        });
    }
    Ok(Inspection { solids: threads::map(present, measure), unverified })
}

fn measure(solid: &model::Solid) -> Solid {
    let mass = solid.is_sound().then_some(&solid.shape.mass);
    Solid {
        name: name(solid),
        entity: solid.source.entity,
        colour: solid.source.colour,
        bbox: solid.shape.was_read().then(|| solid.tight_bounds().to_array().map(|side| round(side, 6))),
        volume: mass.map(|mass| significant(mass.volume, 8)),
        area: mass.map(|mass| significant(mass.area, 8)),
        centroid: mass.map(|mass| solid.placement.apply(&mass.centroid).map(|value| round(value, 6)).into()),
    }
}

fn name(solid: &model::Solid) -> String {
    if solid.source.name.is_empty() { format!("#{}", solid.source.entity) } else { solid.source.name.clone() }
}

fn faults_of<'a>(solid: &'a model::Solid) -> impl Iterator<Item = Unread> + 'a {
    solid.shape.faults().iter().map(|fault| Unread {
        name: name(solid),
        entity: fault.entity(),
        reason: fault.to_string(),
    })
}

fn open_surface(surface: &model::Solid) -> Unread {
    let entity = surface.source.entity;
    Unread {
        name: name(surface),
        entity,
        reason: format!("record #{entity} is an open surface, which bounds no solid"),
    }
}
