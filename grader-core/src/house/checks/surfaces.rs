//! Slabs, ceilings and roofs against the reference's.

use std::collections::BTreeSet;

use plumbline_report::Finding;

use crate::house::limits::BUILD_UP;
use crate::house::matching::{Cover, Laid, Surface, Tally, overlay};
use crate::house::model::{Element, Kind};
use crate::house::wording::{area, finding, measuring, place, spot, too_high};

/// Each gives `None` if the surfaces lie in a heap.
pub fn slabs(laid: &Laid) -> Option<Tally> {
    check(laid, Kind::Slab, [&laid.house.slabs, &laid.key.slabs])
}

pub fn ceilings(laid: &Laid) -> Option<Tally> {
    check(laid, Kind::Ceiling, [&laid.house.ceilings, &laid.key.ceilings])
}

pub fn roofs(laid: &Laid) -> Option<Tally> {
    check(laid, Kind::Roof, [&laid.house.roofs, &laid.key.roofs])
}

fn check<S: Surface>(laid: &Laid, kind: Kind, sides: [&[S]; 2]) -> Option<Tally> {
    let [built, wanted] = overlay(laid, sides)?;
    let mut tally = Tally::of(wanted.len());
    for (index, cover) in wanted.iter().enumerate() {
        let element = Element(kind, index);
        let fault = fault(laid, element, cover);
        tally.missing.extend((cover.alone > 0.0).then_some(element));
        tally.right += usize::from(fault.is_none());
        tally.findings.extend(fault);
    }
    // What is at the wrong height stands for the reference's, and is not extra as well.
    let blamed: BTreeSet<_> = wanted.iter().filter_map(|cover| Some(cover.off?.0)).collect();
    for (index, cover) in built.iter().enumerate().filter(|(index, _)| !blamed.contains(index)) {
        let element = Element(kind, index);
        let (name, _, centre) = laid.house.describe(element);
        let (message, at) = match cover.off {
            _ if cover.alone > 0.0 => {
                (format!("{} of {name} is not in the reference", area(cover.alone)), cover.alone_at)
            }
            Some((.., at)) => (format!("{name} is not in the reference"), at),
            None if cover.matched == 0.0 => (format!("{name} is not in the reference or doubles another"), centre),
            None => continue,
        };
        tally.extra.push(element);
        tally.findings.push(finding(laid.house, &[element], &at, message));
    }
    Some(tally)
}

/// What is wrong where one of the reference's surfaces should be.
fn fault(laid: &Laid, element: Element, cover: &Cover) -> Option<Finding> {
    let (part, limit) = (element.wanted(&laid.key), laid.rules.tolerance.max(BUILD_UP));
    if let Some((other, excess, at)) = cover.off {
        let own = Element(element.0, other).submitted(laid.house);
        let message = format!("{}, at {}, is {}", own.name, place(&at), too_high(excess));
        return Some(measuring(Finding::new("", message).about(vec![own, part], spot(&at)), excess.abs(), limit));
    }
    if cover.alone > 0.0 {
        let share = if cover.matched > 0.0 { format!("{} of ", area(cover.alone)) } else { String::new() };
        let message = format!("{share}the reference's {} is missing, at {}", part.name, place(&cover.alone_at));
        return Some(Finding::new("", message).about(vec![part], spot(&cover.alone_at)));
    }
    let slip = laid.slip(element).filter(|slip| slip.rise.abs() > limit)?;
    let (message, at) =
        (format!("what stands for the reference's {} is {}", part.name, too_high(slip.rise)), part.centre);
    Some(measuring(Finding::new("", message).about(vec![part], at), slip.rise.abs(), limit).caused_by(Some(slip.id())))
}
