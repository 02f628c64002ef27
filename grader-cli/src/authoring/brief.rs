//! What a builder is told.

use plumbline_core::authoring::{AnswerKey, Disassembly, Furnishing, HouseKey, KitPart};
use plumbline_report::number::{counted, round};

use super::KeyedTask;
use super::pictures::colour;

/// The prompt lies between these lines, as in MARB's kits.
pub const MARKS: [&str; 2] = ["=== BEGIN ===", "=== END ==="];

/// The last section of a kit's brief, which a builder who gets no pictures is spared.
pub const ABOUT_PICTURES: &str = "## About the pictures";

const ASSEMBLY_RULES: &str = "\
## Rules

- Place the parts in `kit/`, in the quantities listed. Do not model, scale or mirror a part, unless the text above lets you.
- Each file holds one part, in millimetres, with its box centred on the origin. That pose is no hint of how it is used.
  A part of several solids moves as one.
- Z is up. The whole may stand anywhere. Only the parts' places relative to one another count.
- Do not look for the answer key or for other builds of this task, and do not grade yourself against a key.

Hand back the assembly, as one STEP file or as a placement list over the kit.
";

const HOUSE_RULES: &str = "\
## Rules

- Y is up. An item's front is its own +Z.
- Do not look for the answer key or for other builds of this task, and do not grade yourself against a key.

Hand back the scene as Pascal's JSON.
";

/// The sizes are those of the catalogue in Pascal's MCP server, and the limits those of building sense.
const DESIGN_RULES: &str = "\
## Assets and limits

These are some of the catalogue's assets, as width × height × depth in metres: `sofa` 2.5 × 0.8 × 1.5, `dining-table`
2.5 × 0.8 × 1, `kitchen` 2.5 × 1.1 × 1, `stove` 1 × 1 × 1, `fridge` 1 × 2 × 1, `washing-machine` 1 × 1 × 1, `double-bed`
2 × 0.8 × 2.5, `single-bed` 1.5 × 0.7 × 2.5, `toilet` 1 × 0.9 × 1, `shower-square` 1 × 2 × 1, `bathtub` 2.5 × 0.8 × 1.5.

A stair is at most 50° steep, has 1.8 m of headroom, and has 0.5 m of free floor at each end. No wall meets another
within a doorway.
";

const ASSEMBLY_VIEWS: &str =
    "The front view looks along +Y, the side view along −X and the top view down. Views have no perspective.";
const HOUSE_VIEWS: &str =
    "In the plan and the top view, +X is to the right and +Z is down the picture. An arrow shows an item's front.";

/// Whether a text sends its reader to pictures.
pub fn refers_to_pictures(text: &str) -> bool {
    let words = ["picture", "pictures", "pictured", "image", "images", "drawing", "drawings", "renders", "png"];
    text.split(|letter: char| !letter.is_alphabetic()).any(|word| words.contains(&&*word.to_lowercase()))
}

/// The author's brief, or else the draft of one.
pub fn own_words(task: &KeyedTask) -> String {
    let title = task.header.title.as_ref().unwrap_or(&task.header.task);
    task.brief.clone().unwrap_or_else(|| draft(title, &task.answer))
}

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
    text + "\n"
}

/// The sizes of the items, on which their places depend wherever one backs onto a wall.
fn assets(house: &HouseKey) -> String {
    let row = |line: Furnishing| {
        let [width, height, depth] = line.size;
        let asset = line.asset.replace(|letter: char| letter.is_control() || "|`".contains(letter), " ");
        format!("| `{asset}` | {} | {width} × {height} × {depth} |\n", line.count)
    };
    let rows: String = house.furnishings().into_iter().map(row).collect();
    if rows.is_empty() {
        return rows;
    }
    format!("## Assets\n\n| Asset | Count | Width × height × depth, m |\n|---|---|---|\n{rows}\n")
}

fn parts(assembly: &Disassembly) -> String {
    let row = |part: &KitPart| {
        let [z, y, x] = part.size_mm.map(|side| round(side, 2));
        format!("| `kit/{}` | {} | {x} × {y} × {z} |\n", part.file(), part.count)
    };
    let rows: String = assembly.parts.iter().map(row).collect();
    format!("## Parts\n\n| File | Quantity | Size, mm |\n|---|---|---|\n{rows}\n")
}

fn colours(assembly: &Disassembly) -> String {
    let line = |(index, part): (usize, &KitPart)| format!("\n- `{}` is {}.", part.name, colour(index).0);
    assembly.parts.iter().enumerate().map(line).collect()
}

/// The brief of a kit: the author's words, then the quantities and the rules.
pub fn for_kit(own: &str, answer: &AnswerKey) -> String {
    let (rules, views) = match answer {
        AnswerKey::House(house) => (assets(house) + HOUSE_RULES, HOUSE_VIEWS.to_owned()),
        AnswerKey::Assembly(assembly) => {
            (parts(assembly) + ASSEMBLY_RULES, format!("{ASSEMBLY_VIEWS}\n{}", colours(assembly)))
        }
    };
    between_marks(own, &format!("{rules}\n{ABOUT_PICTURES}\n\n{views}\n"))
}

/// The brief of a kit for a house that its builder designs.
pub fn by_requirement(own: &str) -> String {
    between_marks(own, &format!("{DESIGN_RULES}\n{HOUSE_RULES}"))
}

fn between_marks(own: &str, rest: &str) -> String {
    let [begin, end] = MARKS;
    format!(
        "Give the builder the text between the two marks, and this kit, and nothing else.\n\
         Fill in `run_log.template.yaml`, and save it as `run_log.yaml` beside the result.\n\n{begin}\n{}\n\n{rest}{end}\n",
        own.trim()
    )
}
