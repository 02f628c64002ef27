//! A stroke font: captions, the strings on a canvas, and templates for reading lettering.

use super::raster::stroked;
use crate::geometry::Vec2;

/// A character, then its strokes. Each pair of digits is a point on a grid 4 wide, with the baseline at 0 and capitals
/// 6 high; `a` and `b` are 1 and 2 below the baseline.
const GLYPHS: &str = "\
A 002640 1232|B 033342413000063645443303|C 4536160501103041|D 00062644422000|E 46060040 0333|F 460600 0333|\
G 45361605011030414323|H 0006 4046 0343|I 2026 1636 1030|J 464130100102|K 0006 460340|L 060040|M 0006234640|\
N 00064046|O 100105163645413010|P 00063645443303|Q 100105163645413010 2240|R 00063645443303 2340|\
S 453616050413334241301001|T 0646 2620|U 060110304146|V 062046|W 0610243046|X 0046 0640|Y 062346 2320|Z 06460040|\
0 100105163645413010|1 152620 1030|2 05163645440040|3 05163645443323 334241301001|4 30360242|5 460604344341301001|\
6 36160501103041423303|7 064610|8 130405163645443313 1302011030414233|9 10304145361605041343|\
a 14344340 4212011030 3041|b 0600 0314344341301001|c 4334140301103041|d 4640 4334140301103041|\
e 02424334140301103041|f 36261510 0434|g 444a3b1b 4334140301103041|h 0600 0314344340|i 2420 2626|j 343a2b1b 3636|\
k 0600 340240|l 2620|m 0400 03142320 23344340|n 0400 0314344340|o 100103143443413010|p 040b 0314344341301001|\
q 444b 4334140301103041|r 1410 12233444|s 441403123241300000|t 16112030 0434|u 0401103041 4440|v 042044|\
w 0410233044|x 0044 0440|y 0420 441b|z 04440040|. 2020|, 201a|: 2121 2424|- 1333|! 2622 2020|' 2624|/ 0046|\
? 05163645442322 2020|& 4014152635340201102042|# 1016 3036 0242 0444|+ 0343 2125|@ 42221324444145361605011030";

/// The strokes of a string of digit pairs, on a grid that is 1 wide and whose capitals are 1 high.
pub(crate) fn strokes(digits: &str) -> Vec<Vec<Vec2>> {
    let value = |digit: u8| if digit >= b'a' { -f64::from(digit - b'a' + 1) } else { f64::from(digit - b'0') };
    let point = |pair: &[u8]| Vec2::new(value(pair[0]) / 4.0, value(pair[1]) / 6.0);
    digits.split_whitespace().map(|stroke| stroke.as_bytes().chunks(2).map(point).collect()).collect()
}

/// Each character of a table like [`GLYPHS`], with its digits.
pub(crate) fn entries(table: &str) -> impl Iterator<Item = (char, &str)> {
    table.split('|').map(|entry| (char::from(entry.as_bytes()[0]), &entry[2..]))
}

/// Each character of the font, with its digits.
pub(crate) fn glyphs() -> impl Iterator<Item = (char, &'static str)> {
    entries(GLYPHS)
}

/// The rings to fill for a string, given the start and end of its baseline and the top of its first capital.
pub(crate) fn lettering(text: &str, [start, end, top]: [Vec2; 3]) -> Vec<Vec<Vec2>> {
    let (advance, height) = ((end - start) / text.chars().count().max(1) as f64, top - start);
    let mut lines = Vec::new();
    for (index, letter) in text.chars().enumerate().filter(|(_, letter)| !letter.is_whitespace()) {
        let digits = glyphs().find(|(known, _)| *known == letter).map_or("0004444000", |(_, digits)| digits);
        let place = |point: &Vec2| start + advance * (index as f64 + 0.17 + 0.66 * point.x) + height * point.y;
        lines.extend(strokes(digits).iter().map(|stroke| stroke.iter().map(place).collect()));
    }
    let pen = (0.15 * height.norm()).max(1.0);
    stroked(&lines, pen, 0.3 * pen)
}
