//! Says in words all that is graded of a house.

use super::design::{DOOR, House, OUTER_WALL, PARTITION, Point, STAIR_WIDTH, Storey, metres};

fn point(at: Point) -> String {
    format!("({}, {})", metres(at[0]), metres(at[1]))
}

impl House {
    /// What a builder is told, in Markdown.
    pub fn brief(&self) -> String {
        let [outer, partition, height] = [OUTER_WALL, PARTITION, self.storey_height].map(metres);
        let [door_width, door_height] = DOOR.map(metres);
        let outline = self.outline().map(point).join(", ");
        let mut text = format!(
            "Build this house in the Pascal editor, and nothing else: no ceilings. Lengths are in metres. Points are (x, z), \
             with +X east and +Z north. Heights count from the floor.\n\n\
             Each level is {height} high, and has one slab, with Pascal's default `elevation` and `thickness` of 0.05. Its \
             walls reach the top of the level. The outer walls are {outer} thick, and their centrelines, like the slab's \
             edges, run through {outline}. Partitions are {partition} thick. Doors are hinged, {door_width} wide and \
             {door_height} high.\n"
        );
        for (storey, name) in self.storeys.iter().zip(["Ground level", "Upper level"]) {
            text += &format!("\n## {name}\n\n{}", describe(storey));
        }
        if let Some(ends) = self.stair {
            let ([foot, head], width) = (ends.map(point), metres(STAIR_WIDTH));
            text += &format!(
                "\n## Stair\n\nA straight stair, {width} wide, climbs from {foot} to {head}. The upper slab has a hole over \
                 exactly the whole of it.\n"
            );
        }
        let (roof, [width, depth]) = (&self.roof, self.size.map(metres));
        let pitch = if roof.kind == "flat" { String::new() } else { format!(", a `pitch` of {}°", roof.pitch_deg) };
        text + &format!(
            "\n## Roof\n\nOne unturned `{}` segment sits on the tops of the walls, centred on the house. It has a `width` of \
             {width}, a `depth` of {depth}{pitch}, a `wallHeight` of {} and an `overhang` of {}. Its other sizes are \
             Pascal's defaults.\n",
            roof.kind,
            metres(roof.wall_height),
            metres(roof.overhang)
        )
    }
}

fn describe(storey: &Storey) -> String {
    let partitions = storey.walls.iter().filter(|wall| wall.thickness == PARTITION);
    let partitions: Vec<_> = partitions.map(|wall| wall.ends.map(point).join(" to ")).collect();
    let mut text = format!(
        "Partitions run from {}.\n\n| Opening | Centre | Width × height | Sill |\n|---|---|---|---|\n",
        partitions.join("; from ")
    );
    for (wall, opening) in storey.walls.iter().flat_map(|wall| wall.openings.iter().map(move |opening| (wall, opening)))
    {
        let (kind, [width, height]) = (if opening.is_door { "door" } else { "window" }, opening.size.map(metres));
        text += &format!(
            "| {kind} | {} | {width} × {height} | {} |\n",
            point(wall.at(opening.along)),
            metres(opening.sill)
        );
    }
    text += "\n| Room | Asset | Width × height × depth | Centre | Faces |\n|---|---|---|---|---|\n";
    for item in &storey.items {
        let ([width, height, depth], way) = (item.size.map(metres), if item.facing > 0 { "east" } else { "west" });
        text += &format!(
            "| {} | `{}` | {width} × {height} × {depth} | {} | {way} |\n",
            item.room,
            item.asset,
            point(item.centre)
        );
    }
    text
}
