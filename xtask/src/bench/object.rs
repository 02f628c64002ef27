//! Grading a Three.js module with every check, against a Node script that only builds and counts it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::measure;
use super::row::{Row, median_and_worst};
use super::setting::Setting;
use crate::process::root;

const PEER: &str = "Node, only counting";
/// Node has no canvas. This one takes any call and paints nothing, so the peer does less work than Plumbline does.
const BLANK_CANVAS: &str = "data:text/javascript,\
    const pixels = (...sides) => { const [width, height] = sides.slice(-2); return { width, height, data: new Uint8ClampedArray(4 * width * height) }; };\
    const anything = () => ({ width: 1, addColorStop() {} });\
    const pen = () => new Proxy({ createImageData: pixels, getImageData: pixels }, { get: (own, name) => own[name] || anything });\
    globalThis.document = { createElement: () => ({ getContext: pen }) };";

pub fn race(setting: &Setting) -> Result<Vec<Row>> {
    let node = setting.peer(|| {
        setting.node_with("esbuild")?;
        setting.node_with("three@0.184.0")
    })?;
    let count = |asset: &Path| {
        let time = |node: &std::process::Command| {
            let mut command = crate::process::program(node.get_program());
            node.get_current_dir().map(|folder| command.current_dir(folder));
            measure::brief_peer(
                command.args(["--import", BLANK_CANVAS]).arg(setting.shared("peers/three_check.mjs")).arg(asset),
            )
        };
        node.as_ref().map(time).transpose()
    };

    let mut detailed: Vec<PathBuf> =
        fs::read_dir(root().join("xtask/fixtures/detailed"))?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    detailed.sort();
    let time_both = |asset: &PathBuf| Ok((measure::plumbline(&setting.plumbline("grade", asset))?, count(asset)?));
    let costs = detailed.iter().map(time_both).collect::<Result<_>>()?;
    let jobs = ["Detailed objects, the median ratio", "Detailed objects, the worst ratio"];
    let [median, worst] = median_and_worst(jobs, PEER, costs);

    let row = |job, (ours, theirs)| Row { job, ours, peer: PEER, theirs };
    let with_task = |case: &str, task| -> Result<_> {
        let asset = setting.shared(&format!("corpus/object/cases/{case}/asset.ts"));
        Ok((measure::plumbline(setting.plumbline("grade", &asset).args(["--task", task]))?, count(&asset)?))
    };
    Ok(vec![
        row("A shop front, with its task", with_task("restaurant-good", "italian-restaurant")?),
        row("190,000 triangles, with their task", with_task("brain-good", "brain-on-lab-tray")?),
        median,
        worst,
    ])
}
