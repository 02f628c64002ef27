//! What letters look like, and how alike two glyphs are: the correlation of their histograms of edge directions.

use std::sync::LazyLock;

use nalgebra::SVector;
use plumbline_canvas::{Family, Font, Lettering};

use super::mask::{Blot, Mask};
use super::skeletons::built_letters;

/// A glyph is scaled to this side, in cells of `CELL` pixels.
const SIDE: usize = 20;
const CELL: usize = 4;
const CELLS: usize = SIDE / CELL;
/// The size in pixels at which the fonts are drawn.
const EM: f64 = 36.0;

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
    let fonts = [Family::Sans, Family::Serif, Family::Mono].into_iter();
    let fonts = fonts.flat_map(|family| [false, true].map(|bold| Font { family, bold, italic: false }));
    let fonts = fonts.chain([Family::Sans, Family::Serif].map(|family| Font { family, bold: true, italic: true }));
    let printed = fonts.flat_map(|font| {
        ('0'..='9').chain('A'..='Z').chain('a'..='z').map(move |letter| {
            let Lettering { size, coverage } = font.lettering(letter.encode_utf8(&mut [0; 4]), EM);
            (letter, whole(Mask { size, ink: coverage.into_iter().map(|share| share > 127).collect() }))
        })
    });
    let drawn = printed.chain(built_letters().map(|(letter, mask)| (letter, whole(mask))));
    let blocks = PIXELS_5.split('|').chain(PIXELS_3.split('|')).map(|entry| {
        let (letter, rows) = (char::from(entry.as_bytes()[0]), &entry[2..]);
        let rows: Vec<u32> = rows.chars().filter_map(|row| row.to_digit(32)).collect();
        (letter, whole(Mask::from_fn([5, rows.len()], |x, y| rows[y] >> (4 - x) & 1 == 1)))
    });
    drawn.chain(blocks).map(|(letter, features)| (letter.to_ascii_uppercase(), features)).collect()
});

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
