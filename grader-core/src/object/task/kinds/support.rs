//! `rests-on`, `hangs-on` and `leans-on`: one part is held up by another.

use plumbline_report::number::grouped;
use serde::Deserialize;

use super::kind::{Kind, Outcome, Question, fault, finding, in_range, ordered, strs};
use crate::geometry::{Aabb, Vec3};
use crate::object::model::winding;
use crate::object::task::contact::{Contact, REACH, apart, closest, contacts, mean, near_pieces};
use crate::object::task::shape::{Shape, degrees_between, degrees_off};
use crate::object::wording::brief;
use crate::view::render::bearing;

/// Judges each item of the first part that meets the second, given their contacts.
fn each_supported(question: &Question, judge: impl Fn(&Shape, Vec<Contact>) -> Outcome) -> Outcome {
    let (support, reach) = (&question.parts[1].whole, REACH * question.model.contact());
    question.each(|item| {
        let direct = contacts(item, support, reach);
        if !direct.is_empty() {
            return judge(item, direct);
        }
        let fitted = question.with_fittings(item);
        let indirect = contacts(&fitted, support, reach);
        if indirect.is_empty() {
            return apart(&fitted, support, &question.names(), reach);
        }
        // What lies between the two may belong to either, so it can show that one holds the other, but not that it fails to.
        Some(judge(&fitted, indirect)).filter(|outcome| outcome.findings.is_empty()).unwrap_or_else(|| {
            let [a, b] = question.names();
            Outcome::doubt(finding(format!(
                "{a} and {b} are joined only by a mesh that is not known to be part of either"
            )))
        })
    })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct RestsOn {
    rests_on: [String; 2],
    /// Whether it bridges a gap between two supports.
    #[serde(default)]
    across: bool,
}

impl Kind for RestsOn {
    fn subjects(&self) -> Vec<&str> {
        strs(&self.rests_on)
    }

    fn needs_contact(&self) -> bool {
        true
    }

    fn judge(&self, question: &Question) -> Outcome {
        let (model, [a, b]) = (question.model, question.names());
        each_supported(question, |item, contacts| {
            let burying = burying(item, &question.parts[1].whole);
            let (buried, free): (Vec<Contact>, _) = contacts.into_iter().partition(|it| burying.contains(&it.support));
            let bears = |contact: &&Contact| contact.lift >= std::f64::consts::FRAC_1_SQRT_2;
            if !buried.is_empty() && !free.iter().any(|contact| bears(&contact)) {
                return fault(format!("{a} is buried in {b}, and does not lie on it"));
            }
            let bearing_up = free.iter().filter(bears);
            let offsets: Vec<Vec3> = bearing_up.map(|contact| contact.point - item.centre).collect();
            let length = item.extents()[0];
            // A thin thing that is sunk half way has its centre level with its contacts.
            if !offsets.iter().any(|offset| offset.y <= REACH * model.contact()) {
                return fault(format!("{a} touches {b}, but {b} is not beneath it there"));
            }
            // A point is outside a hull by the most that all of the hull lies to one side of it.
            let clearance = |way: Vec3| offsets.iter().map(|offset| offset.dot(&way)).fold(f64::INFINITY, f64::min);
            let overhang = (0..72).map(|step| clearance(bearing(5.0 * f64::from(step), 0.0))).fold(0.0, f64::max);
            let limit = model.contact().max(0.05 * length);
            if overhang > limit {
                let message = format!("{a} would tip off {b}: its centre is {} outside its support", brief(overhang));
                return Outcome::fault(finding(message).measuring(
                    model.rounded(overhang),
                    model.rounded(limit),
                    "units",
                ));
            }
            if self.across {
                let mut places: Vec<f64> = offsets.iter().map(|offset| offset.dot(&item.axes()[0])).collect();
                places.sort_by(f64::total_cmp);
                if !places.windows(2).any(|it| it[1] - it[0] > 0.08 * length && it[0] < limit && it[1] > -limit) {
                    return fault(format!("{a} lies on {b}, but does not reach across from one side to the other"));
                }
            }
            Outcome::right(format!("{a} rests {} {b}", if self.across { "across" } else { "on" }))
        })
    }
}

/// The pieces of a support that close over an item, so that the item's top is inside them wherever it meets them.
fn burying(item: &Shape, support: &Shape) -> Vec<usize> {
    let (model, spots) = (item.model, item.samples());
    let mut pieces: Vec<usize> = near_pieces(item, support, 0.0).map(|(_, piece)| piece).collect();
    pieces.sort();
    pieces.dedup();
    pieces.retain(|&piece| {
        let body = model.body(piece);
        let is_deep = |point: &Vec3| {
            body.bounds().gap(&Aabb::around([*point])) == 0.0
                && winding(body, point) == 1.0
                && !body.is_near(point, REACH * model.contact())
        };
        let rises: Vec<f64> =
            spots.iter().filter(|spot| is_deep(&spot.point)).map(|spot| model.normal(spot).y).collect();
        // What has only sunk has its underside in the support, and little of its top.
        let [top, underside] = [1.0, -1.0].map(|sign| rises.iter().filter(|&&rise| sign * rise > 0.5).count());
        top > 0 && 2 * top >= underside
    });
    pieces
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct HangsOn {
    hangs_on: [String; 2],
    /// Whether it is fastened, so that touching is enough to hold it.
    #[serde(default)]
    tied: bool,
}

impl Kind for HangsOn {
    fn subjects(&self) -> Vec<&str> {
        strs(&self.hangs_on)
    }

    fn needs_contact(&self) -> bool {
        true
    }

    fn judge(&self, question: &Question) -> Outcome {
        let (model, [a, b]) = (question.model, question.names());
        each_supported(question, |item, mut contacts| {
            // With no floor in the scene, the hanging thing is itself the lowest.
            let stands = |piece: usize| !item.has(piece) && model.on_ground(&model.boxes[piece]);
            if model.on_ground(&item.bounds) && (0..model.pieces.len()).any(stands) {
                return fault(format!("{a} stands on the ground"));
            }
            if !self.tied {
                contacts.retain(|contact| contact.lift >= 0.5);
                let lowered = |step| -Vec3::y() * (f64::from(step) * model.contact() / 2.0);
                let caught = |step| closest(item, &question.parts[1].whole, lowered(step), model.coplanar()).is_some();
                if contacts.is_empty() || !(0..=8).any(caught) {
                    return fault(format!("{a} touches {b}, but nothing there would stop it from falling"));
                }
            }
            let points = contacts.iter().map(|contact| contact.point);
            let swings =
                points.clone().chain([mean(points)]).map(|point| degrees_between(&(point - item.centre), &Vec3::y()));
            let swing = swings.fold(180.0, f64::min);
            in_range(format!("{a} hangs on {b}, {}° off plumb", grouped(swing, 0)), swing, [0.0, 30.0], "deg")
        })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct LeansOn {
    leans_on: [String; 2],
    /// How far from upright.
    degrees: Option<[f64; 2]>,
}

impl Kind for LeansOn {
    fn subjects(&self) -> Vec<&str> {
        strs(&self.leans_on)
    }

    fn validate(&self) -> Result<(), String> {
        ordered(self.degrees)
    }

    fn needs_contact(&self) -> bool {
        true
    }

    fn judge(&self, question: &Question) -> Outcome {
        let (model, [a, b]) = (question.model, question.names());
        let reach = REACH * model.contact();
        each_supported(question, |item, mut contacts| {
            let level = |share: f64| item.bounds.min.y + share * item.bounds.extents().y;
            let others =
                Shape::new(model, (0..model.pieces.len()).filter(|&it| !item.has(it) && !model.faint[it]).collect());
            let floors = near_pieces(item, &others, reach).filter(|&(_, it)| model.boxes[it].max.y < level(0.3));
            let floor = Shape::new(model, floors.map(|(_, piece)| piece).collect());
            if item.bounds.min.y > model.ground + reach && closest(item, &floor, Vec3::zeros(), reach).is_none() {
                return fault(format!(
                    "the foot of {a} is {} above the ground",
                    brief(item.bounds.min.y - model.ground)
                ));
            }
            contacts.retain(|contact| contact.point.y >= level(0.3));
            if contacts.is_empty() {
                return fault(format!("{a} touches {b} only near its foot"));
            }
            let foot = mean(item.vertices().filter(|point| point.y <= level(0.03)));
            let ([axis, _, normal], prop) = (item.axes(), mean(contacts.iter().map(|contact| contact.point)));
            // A rod leans with its axis. A bicycle or a shield, whose axis may be level, leans with its face.
            let tilt = if axis.y.abs() > 0.4 {
                degrees_off(&axis, &Vec3::y())
            } else {
                90.0 - degrees_off(&normal, &Vec3::y())
            };
            let way = if axis.y.abs() > 0.4 { axis * axis.y } else { -normal * normal.y };
            let leaning = in_range(
                format!("{a} leans {}° on {b}", grouped(tilt, 0)),
                tilt,
                self.degrees.unwrap_or([4.0, 60.0]),
                "deg",
            );
            if leaning.findings.is_empty() && way.xz().dot(&(prop - foot).xz()) <= 0.0 {
                return fault(format!("{a} leans away from {b}"));
            }
            leaning
        })
    }
}
