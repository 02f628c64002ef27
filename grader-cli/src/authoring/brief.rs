//! What a builder is told.

use plumbline_core::authoring::{AnswerKey, Disassembly, HouseKey};
use plumbline_report::number::{counted, round};

use super::pictures::colour;

/// The prompt lies between these lines, as in MARB's kits.
pub const MARKS: [&str; 2] = ["=== BEGIN ===", "=== END ==="];

const ASSEMBLY_RULES: &str = "\
## Rules

- Place the parts in `kit/`, in the quantities listed. Do not model, scale or mirror a part, unless the text above lets you.
- Each file holds one solid, in millimetres, with its box centred on the origin. That pose is no hint of how it is used.
- Z is up. The front view looks along +Y, the side view along −X and the top view down. Views have no perspective.
- The whole may stand anywhere. Only the parts' places relative to one another count.
- Do not look for the answer key or for other builds of this task, and do not grade yourself against a key.

Hand back the assembly, as one STEP file or as a placement list over the kit.
";

const HOUSE_RULES: &str = "\
## Rules

- Y is up. In the plan and the top view, +X is to the right and +Z is down the picture. An arrow shows an item's front.
- Do not look for the answer key or for other builds of this task, and do not grade yourself against a key.

Hand back the scene as Pascal's JSON.
";

/// What can be said of a key without giving a pose away, for its author to add to.
pub fn draft(title: &str, answer: &AnswerKey) -> String {
    match answer {
        AnswerKey::Assembly(assembly) => {
            format!("# {title}\n\nBuild the assembly in the pictures. {}", extent(assembly))
        }
        AnswerKey::House(house) => format!("# {title}\n\n{}", house_facts(house)),
    }
}

pub fn extent(assembly: &Disassembly) -> String {
    let [x, y, z] = assembly.size_mm().map(|side| round(side / 10.0, 0) * 10.0);
    format!(
        "It has {} and measures about {x} × {y} × {z} mm along X, Y and Z.\n",
        counted(assembly.instances.len(), "part")
    )
}

fn house_facts(house: &HouseKey) -> String {
    let counts = house.elements();
    let [walls, openings] = [counted(counts.walls, "wall"), counted(counts.openings, "opening")];
    let mut text = format!("Build the house in the pictures in the Pascal editor. It has {walls} and {openings}.");
    if counts.structure() > 0 {
        text += &format!(" It also has {}.", counts.structure_in_words());
    }
    if let Some([x, z]) = house.footprint() {
        text += &format!(" The centrelines of its walls span {x} m along X and {z} m along Z.");
    }
    if counts.items > 0 {
        text += "\n\n| Asset | Count | Width × height × depth, m |\n|---|---|---|";
    }
    for line in house.furnishings() {
        let [width, height, depth] = line.size;
        let asset = line.asset.replace(|letter: char| letter.is_control() || "|`".contains(letter), " ");
        text += &format!("\n| `{asset}` | {} | {width} × {height} × {depth} |", line.count);
    }
    text + "\n"
}

/// The brief of a kit: the author's words, then the quantities and the rules.
pub fn for_kit(own: &str, answer: &AnswerKey) -> String {
    let rest = match answer {
        AnswerKey::House(_) => HOUSE_RULES.to_owned(),
        AnswerKey::Assembly(assembly) => {
            let row = |(index, part): (usize, &plumbline_core::authoring::KitPart)| {
                let [z, y, x] = part.size_mm.map(|side| round(side, 2));
                format!("| `kit/{}` | {} | {x} × {y} × {z} | {} |\n", part.file(), part.count, colour(index).0)
            };
            let rows: String = assembly.parts.iter().enumerate().map(row).collect();
            format!(
                "## Parts\n\n| File | Quantity | Size, mm | Colour in the pictures |\n|---|---|---|---|\n{rows}\n{ASSEMBLY_RULES}"
            )
        }
    };
    let [begin, end] = MARKS;
    format!(
        "Give the builder the text between the two marks, and this kit, and nothing else.\n\
         Fill in `run_log.template.yaml`, and save it as `run_log.yaml` beside the result.\n\n{begin}\n{}\n\n{rest}{end}\n",
        own.trim()
    )
}
