//! The answer key of a house, and what its task says.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::brief::Brief;
use super::layout::{Layout, Orientation, Size};
use super::rules::Rules;
use super::survey::refuse_heaps;
use crate::Error;
use crate::house::model::House;
use crate::house::pascal::{Graph, place};
use crate::input::{File, Format, Task};

pub(super) struct Reference {
    pub house: House,
    pub rules: Rules,
    /// Absent when the reference is a scene.
    pub layout: Option<Layout>,
}

/// What a task file says about houses.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct TaskRules {
    // `Task` reads the header. Its keys are listed here so that any other key is an error.
    schema: IgnoredAny,
    task: IgnoredAny,
    lane: IgnoredAny,
    title: IgnoredAny,
    key: IgnoredAny,
    tolerances: Tolerances,
    orientation: Option<Orientation>,
    pub requirements: Option<Brief>,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Tolerances {
    fabric_mm: Size,
    item_mm: Size,
}

impl Default for Tolerances {
    /// PH-1's official key has bedside tables 50 mm from where its brief puts them, so items need more than that.
    fn default() -> Self {
        Self { fabric_mm: Size(25.0), item_mm: Size(75.0) }
    }
}

impl TaskRules {
    pub fn read(task: Option<&Task>) -> Result<Self, Error> {
        let Some(task) = task else { return Ok(Self::default()) };
        let set: Self = task.rules()?;
        set.orientation.iter().try_for_each(Orientation::validate_strictly).map_err(|cause| task.error(cause))?;
        set.requirements.iter().try_for_each(Brief::validate).map_err(|cause| task.error(cause))?;
        Ok(set)
    }
}

impl Reference {
    pub fn read(file: &File, set: &TaskRules) -> Result<Self, Error> {
        let layout = (file.format() != Format::Scene).then(|| Layout::read(file)).transpose()?;
        let house = match &layout {
            Some(layout) => layout.house(),
            None => place(&Graph::read(file)?).map_err(|cause| file.error(cause))?,
        };
        if house.elements().total() == 0 {
            return Err(file.error("it has no wall or item to grade against"));
        }
        refuse_heaps(&house).map_err(|cause| file.error(cause))?;
        // Rounding must not fail something that is exactly at its limit.
        let metres = |Size(millimetres)| millimetres / 1000.0 + 1e-7;
        let rules = Rules {
            tolerance: metres(set.tolerances.fabric_mm),
            item_tolerance: metres(set.tolerances.item_mm),
            orientation: set
                .orientation
                .clone()
                .or(layout.as_ref().map(|layout| layout.orientation.clone()))
                .unwrap_or_default(),
        };
        Ok(Self { house, rules, layout })
    }
}
