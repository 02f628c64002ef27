//! Capitals and digits as models build them from boxes and tubes, which look like no typeface.

use super::mask::Mask;
use crate::geometry::Vec2;
use crate::view::render::raster::fill_rings;

/// A character, then its bars. Each pair of digits is a point on a grid 4 wide and 6 high.
const SKELETONS: &str = "\
A 002640 1232|B 033342413000063645443303|C 4536160501103041|D 00062644422000|E 46060040 0333|F 460600 0333|\
G 45361605011030414323|H 0006 4046 0343|I 2026 1636 1030|J 464130100102|K 0006 460340|L 060040|M 0006234640|\
N 00064046|O 100105163645413010|P 00063645443303|Q 100105163645413010 2240|R 00063645443303 2340|\
S 453616050413334241301001|T 0646 2620|U 060110304146|V 062046|W 0610243046|X 0046 0640|Y 062346 2320|Z 06460040|\
0 100105163645413010|1 152620 1030|2 05163645440040|3 05163645443323 334241301001|4 30360242|5 460604344341301001|\
6 36160501103041423303|7 064610|8 130405163645443313 1302011030414233|9 10304145361605041343|\
A 00064640 0343|A 000516364540 0343|A 0004264440 0242|B 00063633 03434000|C 46060040|C 4616051040|D 00063645413000|\
E 46060040 0343|F 460600 0343|G 460600404323|G 461605011030404323|I 2026|I 2026 0646 0040|J 46400002|J 1646 3631201001|\
K 0006 4602 2440|M 0006204640|M 0006244640|M 00064640 2622|O 0006464000|P 0006464303|Q 0006464000 2240|\
R 0006464303 1340|R 0006464303 3330|S 460603434000|S 46160504133342413000|U 06004046|V 0602204246|W 0600234046|\
W 0610263046|Y 060343 4640 4000|Y 06034346 2320|1 2026|1 152620|2 064643030040|2 051636454402 020040|3 06464000 1343|\
3 06364544331333 3342413000|4 060343 4640|4 360242 3630|5 460603434000|6 460600404303|8 0006464000 0343|9 004046060343";
const SIZE: [usize; 2] = [32, 36];

/// Each form, in thin bars and in thick ones.
pub fn built_letters() -> impl Iterator<Item = (char, Mask)> {
    let forms = SKELETONS.split('|').map(|entry| (char::from(entry.as_bytes()[0]), &entry[2..]));
    forms.flat_map(|(letter, bars)| [3.0, 6.0].map(|width| (letter, drawn(bars, width))))
}

fn drawn(bars: &str, width: f64) -> Mask {
    let point =
        |pair: &[u8]| Vec2::new(7.0 + 4.5 * f64::from(pair[0] - b'0'), 31.0 - 26.0 / 6.0 * f64::from(pair[1] - b'0'));
    let rectangle = |ends: &[Vec2]| {
        let along = (ends[1] - ends[0]).normalize() * width;
        let (across, from, to) = (Vec2::new(-along.y, along.x) / 2.0, ends[0] - along * 0.35, ends[1] + along * 0.35);
        vec![from + across, to + across, to - across, from - across]
    };
    let lines: Vec<Vec<Vec2>> =
        bars.split_whitespace().map(|line| line.as_bytes().chunks(2).map(point).collect()).collect();
    let mut mask = Mask { size: SIZE, ink: vec![false; SIZE[0] * SIZE[1]] };
    let rectangles: Vec<_> = lines.iter().flat_map(|line| line.windows(2).map(rectangle)).collect();
    fill_rings(SIZE, &rectangles, |pixel| mask.ink[pixel] = true);
    mask
}
