//! What letters look like, and how alike two glyphs are: the correlation of their histograms of edge directions.

use std::sync::LazyLock;

use nalgebra::SVector;

use super::mask::{Blot, Mask};
use crate::geometry::Vec2;
use crate::view::render::font;
use crate::view::render::raster::{fill_rings, stroked};

/// A glyph is scaled to this side, in cells of `CELL` pixels.
const SIDE: usize = 20;
const CELL: usize = 4;
const CELLS: usize = SIDE / CELL;

/// Other common forms, in the notation of the stroke font: square, open and with no serifs.
const VARIANTS: &str = "\
A 00064640 0343|A 000516364540 0343|A 0004264440 0242|B 00063633 03434000|C 46060040|C 4616051040|D 00063645413000|\
E 46060040 0343|F 460600 0343|G 460600404323|G 461605011030404323|I 2026|I 2026 0646 0040|J 46400002|J 1646 3631201001|\
K 0006 4602 2440|M 0006204640|M 0006244640|M 00064640 2622|O 0006464000|P 0006464303|Q 0006464000 2240|\
R 0006464303 1340|R 0006464303 3330|S 460603434000|S 46160504133342413000|U 06004046|V 0602204246|W 0600234046|\
W 0610263046|Y 060343 4640 4000|Y 06034346 2320|1 2026|1 152620|2 064643030040|2 051636454402 020040|3 06464000 1343|\
3 06364544331333 3342413000|4 060343 4640|4 360242 3630|5 460603434000|6 460600404303|8 0006464000 0343|9 004046060343|\
a 4440 4334140301103041|t 2620 0444|y 0402113142 444a3b1b";

/// Capitals and digits on a grid of 5 by 7, each row a base-32 digit.
const PIXELS_5: &str = "\
A ehhvhhh|B uhhuhhu|C ehggghe|D uhhhhhu|E vgguggv|F vgguggg|G ehgnhhf|H hhhvhhh|I e44444e|J 72222ic|K hikokih|\
L ggggggv|M hrllhhh|N hpljhhh|N hhpljhh|O ehhhhhe|P uhhuggg|Q ehhhlid|R uhhukih|S fgge11u|S ehge1he|T v444444|\
U hhhhhhe|V hhhhha4|W hhhllrh|W hhhllla|X hha4ahh|Y hha4444|Z v1248gv|0 ehjlphe|1 4c4444e|2 eh1248v|3 u11e11u|\
3 eh161he|4 26aiv22|5 vgu11he|6 68guhhe|7 v124888|8 ehhehhe|9 ehhf12c";
/// And on grids of 3 and of 5 by 5.
const PIXELS_3: &str = "\
A 25755|A 75755|B 65656|C 34443|C 74447|D 65556|E 74647|E 74747|F 74644|G 34553|G 74557|H 55755|I 72227|J 11152|\
K 55655|L 44447|M 57755|N 65555|N 57775|O 75557|O 25552|P 65644|P 75744|Q 25563|R 65655|R 75655|S 34216|S 74717|\
T 72222|U 55557|V 55552|W 55775|X 55255|Y 55222|Z 71247|1 26227|2 71747|2 61247|3 71717|3 61216|4 55711|5 74716|\
6 74757|7 71222|8 75757|9 75717|M hrlhh|N hpljh|W hhlrh|R uhuih|G fgjhf|K hisih";

pub type Features = SVector<f32, { CELLS * CELLS * 8 }>;

/// Each template with its character, as a capital.
pub static TEMPLATES: LazyLock<Vec<(char, Features)>> = LazyLock::new(|| {
    let whole =
        |mask: Mask| features(&Blot::of(mask.blots().into_iter().flat_map(|blot| blot.runs).collect()), [false; 2]);
    let drawn = font::glyphs().chain(font::entries(VARIANTS)).filter(|(letter, _)| letter.is_alphanumeric());
    let drawn = drawn.flat_map(|(letter, digits)| {
        let masks = [3.0, 6.0].into_iter().map(|pen| stroke_mask(digits, pen, false));
        let with_serifs = letter.is_ascii_uppercase().then(|| stroke_mask(digits, 4.0, true));
        masks.chain(with_serifs).map(move |mask| (letter, whole(mask)))
    });
    let blocks = font::entries(PIXELS_5).chain(font::entries(PIXELS_3)).map(|(letter, rows)| {
        let rows: Vec<u32> = rows.chars().filter_map(|row| row.to_digit(32)).collect();
        (letter, whole(Mask::from_fn([5, rows.len()], |x, y| rows[y] >> (4 - x) & 1 == 1)))
    });
    drawn.chain(blocks).map(|(letter, features)| (letter.to_ascii_uppercase(), features)).collect()
});

fn stroke_mask(digits: &str, pen: f64, serifs: bool) -> Mask {
    let place = |point: Vec2| Vec2::new(7.0 + 18.0 * point.x, 31.0 - 26.0 * point.y);
    let lines: Vec<Vec<Vec2>> =
        font::strokes(digits).into_iter().map(|line| line.into_iter().map(place).collect()).collect();
    let mut mask = Mask { size: [32, 45], ink: vec![false; 32 * 45] };
    fill_rings(mask.size, &stroked(&lines, pen, 0.35 * pen), |pixel| mask.ink[pixel] = true);
    let ends = lines
        .iter()
        .filter(|line| serifs && line.len() > 1)
        .flat_map(|line| [[line[0], line[1]], [line[line.len() - 1], line[line.len() - 2]]]);
    // A stem ends in a bar across it, and an arm in a tick towards the middle of the letter.
    let serif = |[end, before]: [Vec2; 2]| match (end.y - place(Vec2::repeat(0.5)).y) / 13.0 {
        level if level.abs() < 0.9 => None,
        level if end.y == before.y => Some(vec![end, end - Vec2::y() * 7.0 * level]),
        _ => Some(vec![end - Vec2::x() * 5.0, end + Vec2::x() * 5.0]),
    };
    fill_rings(mask.size, &stroked(&Vec::from_iter(ends.filter_map(serif)), 2.0, 0.0), |pixel| mask.ink[pixel] = true);
    mask
}

/// How much edge runs in each of eight directions in each cell, centred and of length 1. `flip` mirrors across and down.
pub fn features(blot: &Blot, flip: [bool; 2]) -> Features {
    // The glyph fills the square but for a margin. A slim one stays slim, or an I would be a block.
    let (width, height) = (blot.width() as f32, blot.height() as f32);
    let inner = [(SIDE - 4) as f32 * (2.2 * width / height).min(1.0), (SIDE - 4) as f32];
    let place = |axis: usize, at: usize, size: f32| {
        let offset = ((at - blot.spans[axis].start) as f32 / size - 0.5) * inner[axis];
        SIDE as f32 / 2.0 + if flip[axis] { -offset } else { offset }
    };
    let covered = |[a, b]: [f32; 2]| {
        let (from, to) = (a.min(b), a.max(b));
        (from as usize..=(to as usize).min(SIDE - 1)).map(move |at| (at, to.min(at as f32 + 1.0) - from.max(at as f32)))
    };
    let mut grey = [[0.0f32; SIDE]; SIDE];
    for (row, run) in &blot.runs {
        for (y, down) in covered([*row, row + 1].map(|at| place(1, at, height))) {
            covered([run.start, run.end].map(|at| place(0, at, width)))
                .for_each(|(x, across)| grey[y][x] += across * down);
        }
    }

    let mut histogram = Features::zeros();
    // Each pixel is shared between the two cells whose middles it lies between.
    let cells = |at: usize| {
        let place = ((at as f32 + 0.5) / CELL as f32 - 0.5).clamp(0.0, CELLS as f32 - 1.001);
        [(place as usize, 1.0 - (place - place as usize as f32)), (place as usize + 1, place - place as usize as f32)]
    };
    for (y, x) in (1..SIDE - 1).flat_map(|y| (1..SIDE - 1).map(move |x| (y, x))) {
        let sobel =
            |at: &dyn Fn(usize, usize) -> f32| (0..3).map(|k| (at(2, k) - at(0, k)) * [1.0, 2.0, 1.0][k]).sum::<f32>();
        let (dx, dy) = (sobel(&|a, b| grey[y + b - 1][x + a - 1]), sobel(&|a, b| grey[y + a - 1][x + b - 1]));
        // A gradient is the sum of a step along an axis and one along a diagonal.
        let straight = if dx.abs() > dy.abs() { usize::from(dx > 0.0) } else { 2 + usize::from(dy > 0.0) };
        let diagonal = 4 + usize::from(dx > 0.0) + 2 * usize::from(dy > 0.0);
        let steps =
            [(straight, (dx.abs() - dy.abs()).abs()), (diagonal, dx.abs().min(dy.abs()) * std::f32::consts::SQRT_2)];
        for ((row, down), (column, across)) in cells(y).into_iter().flat_map(|row| cells(x).map(|column| (row, column)))
        {
            steps.iter().for_each(|(way, size)| histogram[(row * CELLS + column) * 8 + way] += size * down * across);
        }
    }
    let roots = histogram.map(f32::sqrt);
    roots.add_scalar(-roots.mean()).try_normalize(0.0).unwrap_or(roots)
}
