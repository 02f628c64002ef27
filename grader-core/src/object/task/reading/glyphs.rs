//! Splits a mask into lines of glyphs, and reads them the right way round and three wrong ways.

use std::ops::Range;

use super::mask::{Blot, Mask};
use super::result::{Reading, words};
use super::templates::{TEMPLATES, features};

/// The mean correlation of lettering with its templates. Letters in fonts with no template reach 0.75 and more.
const LEGIBLE: f32 = 0.7;
/// Lettering that scores more is read beyond doubt.
const CLEAR: f32 = 0.9;
/// A glyph that scores this much is plainly one letter, and not two that run together.
const PLAIN: f32 = 0.8;
/// A glyph may be a letter whose score is within this of its best.
const RUNNER_UP: f32 = 0.01;
/// By how much a reversed reading has to win before it counts against the lettering, and to be called a fault.
const REVERSED: [f32; 2] = [0.005, 0.02];
/// The same for unknown words that are not clear. A mirrored serif EL makes a fair JI.
const UNCLEAR: [f32; 2] = [-0.02, 0.04];
/// Known words that score this much better reversed are reversed, even if a letter or two cannot be made out.
const DECISIVE: f32 = 0.08;
/// By how much the parts of a blot have to beat the whole. A W is not two Vs.
const PLAINER: f32 = 0.1;
/// What a digit among letters costs, or a letter among digits. A mirrored E is a good 3.
const STRAY: f32 = 0.1;
const MAX_BLOTS: usize = 400;
/// Shorter marks are specks.
const MIN_HEIGHT: usize = 5;

const REVERSALS: [([bool; 2], &str); 3] =
    [([true, false], "mirrored"), ([true, true], "upside down"), ([false, true], "mirrored top to bottom")];

/// A glyph's best score as each digit and letter.
struct Scores([f32; 36]);

impl Scores {
    fn new(blot: &Blot, flip: [bool; 2]) -> Self {
        let (own, mut scores) = (features(blot, flip), [0.0; 36]);
        for (letter, template) in TEMPLATES.iter() {
            let score = &mut scores[letter.to_digit(36).unwrap_or(0) as usize];
            *score = own.dot(template).max(*score);
        }
        Self(scores)
    }

    /// The likeliest character, with a letter before a digit that looks the same.
    fn best(&self) -> (char, f32) {
        let best = (0..36).max_by(|&a, &b| self.0[a].total_cmp(&self.0[b])).unwrap_or(0);
        (char::from_digit(best as u32, 36).unwrap_or('?').to_ascii_uppercase(), self.0[best])
    }

    fn of(&self, letter: char) -> f32 {
        letter.to_digit(36).map_or(0.0, |index| self.0[index as usize])
    }

    fn is_plainly(&self, letter: char) -> bool {
        self.of(letter) >= PLAIN.max(self.best().1 - RUNNER_UP)
    }
}

/// The glyphs of each line, from the top left.
fn lines(mut blots: Vec<Blot>) -> Vec<Vec<Blot>> {
    // A frame holds other blots, and a rule is far wider than high.
    let holds = |outer: &Blot, inner: &Blot| {
        inner.overlap(outer, 0).min(inner.overlap(outer, 1)) == 1.0 && inner.height() < outer.height()
    };
    let framing: Vec<bool> = blots.iter().map(|outer| blots.iter().filter(|it| holds(outer, it)).count() > 1).collect();
    let mut framing = framing.into_iter();
    blots.retain(|blot| !framing.next().unwrap_or(false) && blot.width() < 12 * blot.height());
    blots.sort_by_key(|blot| std::cmp::Reverse(blot.height()));

    let mut lines: Vec<Vec<Blot>> = Vec::new();
    for blot in blots {
        let Some(line) = lines.iter_mut().find(|line| line[0].overlap(&blot, 1) > 0.5) else {
            lines.extend((blot.height() >= MIN_HEIGHT).then(|| vec![blot]));
            continue;
        };
        if let Some(glyph) = line.iter_mut().find(|glyph| glyph.overlap(&blot, 0) > 0.6) {
            *glyph = Blot::of([&glyph.runs[..], &blot.runs].concat());
        } else if 5 * blot.height() >= 2 * line[0].height() {
            line.push(blot);
        }
    }
    let tallest = lines.first().map_or(0, |line| line[0].height());
    lines.retain(|line| line.len() > 2 || 3 * line[0].height() > tallest);
    lines.sort_by_key(|line| line[0].spans[1].start);
    lines.iter_mut().for_each(|line| line.sort_by_key(|glyph| glyph.spans[0].start));
    lines.into_iter().map(|line| line.into_iter().flat_map(cut_apart).collect()).collect()
}

/// A blot as the glyphs that it is made of: letters that touch are cut apart where that makes them plainer.
fn cut_apart(blot: Blot) -> Vec<Blot> {
    let (width, height, first) = (blot.width(), blot.height(), blot.spans[0].start);
    // Which way round it reads is decided later.
    let plainness = |blot: &Blot| {
        let flips = REVERSALS.iter().map(|it| it.0).chain([[false; 2]]);
        flips.map(|flip| Scores::new(blot, flip).best().1).fold(0.0, f32::max)
    };
    if 10 * width < 11 * height {
        return vec![blot];
    }
    let ink = |column: &usize| blot.runs.iter().filter(|(_, run)| run.contains(column)).count();
    let margin = (2 * height / 5).max(1);
    let cut = (first + margin..first + width - margin).min_by_key(|it| (ink(it), (2 * it).abs_diff(2 * first + width)));
    let Some(cut) = cut.filter(|cut| 3 * ink(cut) < height) else { return vec![blot] };
    let side = |from: usize, to: usize| {
        let runs = blot.runs.iter().map(|(row, run)| (*row, run.start.max(from)..run.end.min(to)));
        Blot::of(runs.filter(|(_, run)| !run.is_empty()).collect())
    };
    let parts: Vec<Blot> = [side(0, cut), side(cut, usize::MAX)].into_iter().flat_map(cut_apart).collect();
    let plainer = parts.iter().all(|it| 2 * it.height() > height)
        && parts.iter().map(plainness).sum::<f32>() / parts.len() as f32 > plainness(&blot) + PLAINER;
    if plainer { parts } else { vec![blot] }
}

/// One way of reading some lines.
struct Attempt {
    score: f32,
    accepted: bool,
    text: String,
    /// Whether every glyph is beyond doubt, and they spell nearly the wanted words but not those.
    is_misspelt: bool,
}

fn attempt(lines: &[Vec<Blot>], flip: [bool; 2], wanted: Option<&str>) -> Attempt {
    let mut lines: Vec<Vec<Scores>> =
        lines.iter().map(|line| line.iter().map(|it| Scores::new(it, flip)).collect()).collect();
    lines.iter_mut().filter(|_| flip[0]).for_each(|line| line.reverse());
    if flip[1] {
        lines.reverse();
    }
    let glyphs: Vec<Scores> = lines.into_iter().flatten().collect();
    let text: String = glyphs.iter().take(60).map(|glyph| glyph.best().0).collect();
    let Some(wanted) = wanted else {
        let as_mostly = |own: Range<usize>| {
            let score = |glyph: &Scores| glyph.0[own.clone()].iter().copied().fold(glyph.best().1 - STRAY, f32::max);
            glyphs.iter().map(score).sum::<f32>() / glyphs.len().max(1) as f32
        };
        let score = as_mostly(0..10).max(as_mostly(10..36));
        let distinct = text.chars().collect::<std::collections::BTreeSet<_>>().len();
        return Attempt { score, accepted: score >= LEGIBLE && distinct >= 3, text, is_misspelt: false };
    };
    // Each word is looked for on its own, since arrows and ornaments may stand between them.
    let (mut total, mut count, mut all_fit) = (0.0, 0.0, true);
    for word in words(wanted) {
        let fit = |run: &[Scores]| {
            let fits =
                run.iter().zip(word.chars()).all(|(glyph, letter)| glyph.of(letter) >= glyph.best().1 - RUNNER_UP);
            (run.iter().zip(word.chars()).map(|(glyph, letter)| glyph.of(letter)).sum::<f32>(), fits)
        };
        let (sum, fits) =
            glyphs.windows(word.chars().count()).map(fit).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, false));
        (total, count, all_fit) = (total + sum, count + word.chars().count() as f32, all_fit && fits);
    }
    let is_misspelt = !all_fit && misspells(&glyphs, &words(wanted).concat());
    Attempt { score: total / count, accepted: all_fit && total / count >= LEGIBLE, text, is_misspelt }
}

/// Whether plain glyphs are the wanted letters with two neighbours swapped, or with one left out or doubled.
///
/// One wrong letter does not count: it may be a look-alike in a font that has no template.
fn misspells(glyphs: &[Scores], wanted: &str) -> bool {
    let wanted: Vec<char> = wanted.chars().collect();
    let spells = |glyphs: &[&Scores], letters: &[char]| {
        glyphs.len() == letters.len() && glyphs.iter().zip(letters).all(|(glyph, &letter)| glyph.is_plainly(letter))
    };
    let glyphs = Vec::from_iter(glyphs);
    let is_swapped_at = |at: usize| {
        let mut letters = wanted.clone();
        letters.swap(at - 1, at);
        spells(&glyphs, &letters) && glyphs[at].of(wanted[at]) < glyphs[at].best().1 - STRAY
    };
    // A letter at either end may be round a corner.
    let is_dropped_at = |at: usize| spells(&glyphs, &[&wanted[..at], &wanted[at + 1..]].concat());
    let is_doubled_at = |at: usize| spells(&glyphs, &[&wanted[..=at], &wanted[at..]].concat());
    (1..wanted.len()).any(is_swapped_at)
        || (1..wanted.len().saturating_sub(1)).any(|at| is_dropped_at(at) || is_doubled_at(at))
}

/// Whether plain glyphs are the wanted letters in their order, but one of them only when it is turned or mirrored.
fn has_reversed_letter(lines: &[Vec<Blot>], wanted: &str) -> bool {
    let letters: Vec<char> = words(wanted).concat().chars().collect();
    if lines.iter().flatten().count() != letters.len() {
        return false;
    }
    let mut is_any_reversed = false;
    for (blot, &letter) in lines.iter().flatten().zip(&letters) {
        let upright = Scores::new(blot, [false; 2]);
        if !upright.is_plainly(letter) {
            let is_plainer = |it: Scores| it.is_plainly(letter) && it.of(letter) > upright.of(letter) + PLAINER;
            if !REVERSALS.iter().any(|(flip, _)| is_plainer(Scores::new(blot, *flip))) {
                return false;
            }
            is_any_reversed = true;
        }
    }
    is_any_reversed
}

pub fn read(mask: &Mask, wanted: Option<&str>) -> Reading {
    // The best score of any attempt decides, so that a poor split into glyphs cannot overrule a good one.
    let mut best = (0.0, Reading::Blank);
    for radius in [0, 1, 2, 4, 7] {
        let blots = if radius == 0 { mask.blots() } else { mask.spread(radius).blots() };
        let lines = lines(if blots.len() > MAX_BLOTS { Vec::new() } else { blots });
        if lines.iter().flatten().all(|glyph| glyph.fill() > 0.85) {
            continue;
        }
        let upright = attempt(&lines, [false; 2], wanted);
        let reversals = REVERSALS.map(|(flip, how)| (attempt(&lines, flip, wanted), how));
        let [(reversed, how), ..] = &reversals;
        let (reversed, how) = reversals
            .iter()
            .fold((reversed, *how), |best, (it, how)| if it.score > best.0.score { (it, how) } else { best });
        let (score, lead) = (upright.score.max(reversed.score), reversed.score - upright.score);
        let [allowed_lead, damning_lead] = if wanted.is_some() || score > CLEAR { REVERSED } else { UNCLEAR };
        let reading = match () {
            () if upright.accepted && lead <= allowed_lead => Reading::Read(wanted.map_or(upright.text, str::to_owned)),
            () if reversed.accepted && lead > damning_lead => Reading::Reversed(how),
            () if wanted.is_some() && reversed.score >= LEGIBLE && lead > DECISIVE => Reading::Reversed(how),
            () if wanted.is_some_and(|it| has_reversed_letter(&lines, it)) => Reading::Reversed("partly reversed"),
            () if upright.is_misspelt => Reading::Other(upright.text),
            () => Reading::Unsure(format!("could not be made out; it looks most like {:?}", upright.text)),
        };
        let settled = !matches!(reading, Reading::Unsure(_));
        // Blurring a clear picture further would only make an N pass for an M.
        if score > if settled { 0.85 } else { CLEAR } {
            return reading;
        }
        let rank = score + if settled && wanted.is_some() { 0.1 } else { 0.0 } + f32::MIN_POSITIVE;
        best = if rank > best.0 { (rank, reading) } else { best };
    }
    best.1
}
