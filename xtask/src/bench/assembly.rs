//! Grading the gantry, against MARB's method on Open CASCADE.

use std::path::Path;

use anyhow::Result;

use super::measure;
use super::row::Row;
use super::setting::Setting;

pub fn race(setting: &Setting) -> Result<Vec<Row>> {
    let [frontier, reference] = setting.gantry()?;
    let (pile, kit) = (setting.unzipped("corpus/assembly/runs/pile.step")?, setting.shared("corpus/assembly/kit"));
    let ours = |run: &Path, profile: &str| {
        let mut grade = setting.plumbline("grade", run);
        measure::plumbline(grade.arg("--ref").arg(&reference).arg("--kit").arg(&kit).args(["--profile", profile]))
    };
    let theirs = |flags: &[&str]| {
        setting.peer(|| {
            let mut python = setting.python()?;
            python.arg(setting.shared("peers/occt_grader.py")).args([&reference, &frontier]);
            measure::peer(python.arg("--kit").arg(&kit).args(flags))
        })
    };
    let default = ours(&frontier, "exact")?;
    Ok(vec![
        Row {
            job: "Gantry, default grade",
            ours: default,
            peer: "Open CASCADE, with gates",
            theirs: theirs(&["--gates"])?,
        },
        Row {
            job: "Gantry, `--profile marb`",
            ours: ours(&frontier, "marb")?,
            peer: "Open CASCADE, without gates",
            theirs: theirs(&[])?,
        },
        Row {
            job: "The gantry's parts in a heap",
            ours: ours(&pile, "exact")?,
            peer: "Plumbline on the gantry",
            theirs: Some(default),
        },
    ])
}
