//! Recognises screws and nuts by their shape.
//!
//! A fastener is a solid of revolution apart from what tightens it: a hexagon, a recess for a driver, and a thread.
//! Anything else that would show a turn, such as a flat, a keyway or a hole across or beside the axis, makes it an
//! ordinary part. Only triangles are looked at, so the kinds of surface in the file play no part.

use std::f64::consts::{FRAC_PI_3, PI};

use crate::geometry::{Body, Mass, Ray, Rigid, Triangle, Vec3};

/// A profile has this many steps along the axis, and a thread is sought in this many rings about it.
const STEPS: usize = 128;
const RINGS: usize = 64;
/// A triangle belongs to a surface of revolution if its normal has less than this round the axis: the sine of 15.7°,
/// which a cylinder of twelve facets keeps to.
const REVOLVED: f64 = 0.27;
/// A thread's flanks have this much of their normal along the axis. A metric one has 0.87.
const FLANK: std::ops::Range<f64> = 0.45..0.99;
/// A thin nut has three turns, and a wheel with chamfers and a groove has two flanks each way.
const LEAST_TURNS: f64 = 2.5;
/// The area that may be neither revolved nor explained, in squared diameters. The end of a thread has 0.02, and the
/// smallest hole across a shank 0.5.
const STRAY_AREA: f64 = 0.1;
/// A head is so many times as wide as its shank.
const HEAD_RATIO: std::ops::RangeInclusive<f64> = 1.15..=3.0;

/// A solid that is round apart from what tightens it.
#[derive(Debug, Clone)]
pub(crate) struct Profile {
    /// In the middle of its axis, with Z from head to tip and X through a flat of its hexagon.
    pub frame: Rigid,
    /// Whether it has a hexagon, a recess or a thread, in a fastener's proportions.
    pub is_fastener: bool,
    /// How far from the axis its thread reaches, or would if it were modelled.
    pub thread_radius: f64,
    length: f64,
    is_recessed: bool,
    outside: Wall,
    inside: Wall,
}

/// The surface that faces away from the axis, or towards it.
#[derive(Debug, Clone)]
struct Wall {
    /// At each step: the greatest radius of an outside, the least of an inside, or 0 where there is no wall.
    radii: [f64; STEPS],
    /// A flat of its hexagon: the normal, as long as its distance from the axis.
    flat: Option<Vec3>,
    thread: Option<Thread>,
}

#[derive(Debug, Clone, Copy)]
struct Thread {
    radii: [f64; 2],
    heights: [f64; 2],
}

/// A triangle, in a frame whose Z is the axis and whose origin is at the head's end.
struct Facet {
    triangle: Triangle,
    normal: Vec3,
    radii: [f64; 2],
    heights: [f64; 2],
    faces_out: bool,
    is_revolved: bool,
}

fn range(values: impl IntoIterator<Item = f64>) -> [f64; 2] {
    values.into_iter().fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], it| [low.min(it), high.max(it)])
}

impl Facet {
    fn new(triangle: Triangle) -> Option<Self> {
        let normal = triangle.scaled_normal().try_normalize(0.0)?;
        let follows = |corner: &Vec3| normal.xy().perp(&corner.xy()).abs() <= REVOLVED * corner.xy().norm() + 1e-2;
        Some(Self {
            normal,
            radii: range(triangle.0.map(|corner| corner.xy().norm())),
            heights: range(triangle.0.map(|corner| corner.z)),
            faces_out: normal.xy().dot(&triangle.centre().xy()) > -0.05 * triangle.centre().xy().norm(),
            is_revolved: triangle.0.iter().all(follows),
            triangle,
        })
    }

    /// The foot of the axis on its plane, if it runs along the axis.
    fn flat(&self) -> Option<Vec3> {
        (self.normal.z.abs() < 0.05).then(|| self.normal.xy().push(0.0) * self.normal.dot(&self.triangle.0[0]))
    }

    /// Which of the six sides of a hexagon it lies in.
    fn side_of(&self, flat: &Vec3) -> Option<usize> {
        let own = self.flat()?;
        let sixths = libm::atan2(flat.xy().perp(&own.xy()), flat.dot(&own)) / FRAC_PI_3;
        let lies_in = (sixths - sixths.round()).abs() < 0.02 && (own.norm() - flat.norm()).abs() < 0.02 * flat.norm();
        lies_in.then(|| sixths.round().rem_euclid(6.0) as usize)
    }

    fn is_within(&self, [low, high]: [f64; 2]) -> bool {
        self.radii[0] >= 0.9 * low && self.radii[1] <= 1.1 * high
    }
}

impl Wall {
    fn new(facets: &[Facet], faces_out: bool, length: f64) -> Self {
        let own = || facets.iter().filter(move |facet| facet.faces_out == faces_out);
        // The outermost of an inside is the least radius, so that is sought by its negative.
        let (sign, mut outermost) = (if faces_out { 1.0 } else { -1.0 }, [f64::MIN; STEPS]);
        let step = |height: f64| ((height / length * STEPS as f64) as usize).min(STEPS - 1);
        for (a, b) in own().flat_map(|facet| facet.triangle.edges()) {
            let (low, high) = if a.z < b.z { (a, b) } else { (b, a) };
            let (first, last) = (step(low.z), step(high.z));
            let [from, to] = [low, high].map(|end| sign * end.xy().norm());
            let slope = (to - from) / (last - first).max(1) as f64;
            for (known, steps) in outermost[first..=last].iter_mut().zip(0i32..) {
                *known = known.max(from + slope * f64::from(steps));
            }
        }
        let radii = outermost.map(|signed| if signed == f64::MIN { 0.0 } else { signed.abs() });
        let flats = own().filter(|facet| !facet.is_revolved && facet.flat().is_some());
        let largest = flats.max_by(|a, b| a.triangle.area().total_cmp(&b.triangle.area())).and_then(Facet::flat);
        let has_six_sides = |flat: &Vec3| {
            own().filter_map(|facet| facet.side_of(flat)).fold(0, |seen, side| seen | 1 << side) == 0b11_1111
        };
        let flanks: Vec<_> = own().filter(|facet| FLANK.contains(&facet.normal.z.abs())).collect();
        Self { radii, flat: largest.filter(has_six_sides), thread: Thread::among(&flanks) }
    }

    /// Whether a facet is a side of its hexagon or a flank of its thread.
    fn explains(&self, facet: &Facet) -> bool {
        self.flat.is_some_and(|flat| facet.side_of(&flat).is_some())
            || self.thread.is_some_and(|thread| facet.normal.z.abs() > 0.2 && facet.is_within(thread.radii))
    }

    /// Whether two walls are the same, where one may be plain between the root and crest of the other's thread.
    fn agrees(&self, other: &Self, length: f64, tolerance: f64) -> bool {
        let thread = self.thread.xor(other.thread);
        let in_thread = |step: usize, radius: f64| {
            thread.is_some_and(|Thread { radii: [minor, major], heights: [first, last] }| {
                let height = (step as f64 + 0.5) * length / STEPS as f64;
                let from_end = (height - first).min(last - height);
                // A thread ends in a chamfer or runs out.
                let slack = tolerance + major * if from_end < 0.5 * major { 0.25 } else { 0.03 };
                from_end > -0.5 * major && (minor - slack..=major + slack).contains(&radius)
            })
        };
        let is_met = |own: &Self, theirs: &Self, step: usize| {
            let radius = own.radii[step];
            let mut nearby = theirs.radii[step.saturating_sub(1)..(step + 2).min(STEPS)].iter();
            nearby.any(|&it| (it - radius).abs() <= tolerance || in_thread(step, radius) && in_thread(step, it))
        };
        self.flat.is_some() == other.flat.is_some()
            && (0..STEPS).all(|step| is_met(self, other, step) && is_met(other, self, step))
    }
}

impl Thread {
    /// Seen along the axis, a thread's flanks cover the ring between its root and crest once for each turn.
    fn among(flanks: &[&Facet]) -> Option<Self> {
        let width = flanks.iter().map(|flank| flank.radii[1]).reduce(f64::max)? / RINGS as f64;
        let mut turns = [[0.0; 2]; RINGS];
        for flank in flanks {
            let [first, last] = flank.radii.map(|radius| ((radius / width) as usize).min(RINGS - 1));
            let share = flank.triangle.area() * flank.normal.z.abs() / (last - first + 1) as f64;
            for (ring, covered) in turns.iter_mut().enumerate().take(last + 1).skip(first) {
                covered[usize::from(flank.normal.z > 0.0)] += share / (PI * width * width * (2 * ring + 1) as f64);
            }
        }
        let is_threaded = |[down, up]: &[f64; 2]| down.min(*up) >= LEAST_TURNS;
        let [first, last] = [turns.iter().position(is_threaded)?, turns.iter().rposition(is_threaded)? + 1];
        let radii = [first, last].map(|ring| ring as f64 * width);
        let heights = range(flanks.iter().filter(|flank| flank.is_within(radii)).flat_map(|flank| flank.heights));
        (radii[0] >= 0.55 * radii[1]).then_some(Self { radii, heights })
    }
}

impl Profile {
    /// The profile about the first of these unit vectors that has one. Its axis runs through the centroid.
    pub(super) fn of(body: &Body, mass: &Mass, axes: impl Iterator<Item = Vec3>) -> Option<Self> {
        axes.flat_map(|axis| [axis, -axis]).find_map(|axis| Self::about(body, mass.centroid, axis))
    }

    /// `None` also if the head is at the far end.
    fn about(body: &Body, centroid: Vec3, axis: Vec3) -> Option<Self> {
        let [low, high] = range(body.mesh().vertices.iter().map(|vertex| axis.dot(&(vertex - centroid))));
        let (base, length) = (Rigid::frame(centroid + axis * low, axis, Vec3::x()), high - low);
        let to_base = base.inverse();
        let facets: Vec<_> = body.mesh().iter().filter_map(|triangle| Facet::new(triangle.moved(&to_base))).collect();
        let outside = Wall::new(&facets, true, length);
        let widest = |steps: std::ops::Range<usize>| range(outside.radii[steps].iter().copied())[1];
        let (head, shank) = (widest(0..STEPS), widest(STEPS * 3 / 4..STEPS));
        if widest(0..STEPS / 4) < 0.99 * shank {
            return None;
        }
        let inside = Wall::new(&facets, false, length);
        // A little off the axis, the ray meets no apex or seam.
        let (mut depth, start) = (f64::INFINITY, base.apply(&Vec3::new(3e-3 * shank, 7e-3 * shank, -1.0)));
        Ray::new(start, axis).cross(body, |crossing| depth = depth.min(crossing.distance - 1.0));
        let (is_hollow, has_head) = (depth > length, HEAD_RATIO.contains(&(head / shank)));
        let is_recessed = !is_hollow && depth > 0.2 * shank;
        let bore = range(inside.radii.into_iter().filter(|radius| *radius > 0.0))[0].min(head);

        // A recess stays inside the head, a slot runs near the axis, and knurling is at the rim.
        let is_drive = |facet: &Facet| {
            let is_slot = facet.flat().is_some_and(|flat| flat.norm() < 0.3 * head);
            let is_in_head = facet.heights[1] <= (depth + 0.5 * shank).min(4.0 * shank);
            let is_knurl = facet.radii[0] > 0.92 * head && facet.radii[1] > 1.1 * shank;
            is_recessed && (is_knurl || is_in_head && (facet.radii[1] < 0.85 * head || is_slot))
        };
        let unexplained = facets.iter().filter(|it| !it.is_revolved && !outside.explains(it) && !inside.explains(it));
        let (drive, strays): (Vec<&Facet>, Vec<_>) = unexplained.partition(|facet| is_drive(facet));
        let diameter = 2.0 * if is_hollow { bore } else { shank };
        if strays.iter().map(|facet| facet.triangle.area()).sum::<f64>() > STRAY_AREA * diameter * diameter {
            return None;
        }
        let (is_hexagon, is_threaded) = (outside.flat.is_some(), outside.thread.is_some());
        let has_socket = is_recessed && inside.flat.is_some();
        let is_fastener = if is_hollow {
            bore >= 0.25 * head && (is_hexagon || inside.thread.is_some() && bore >= 0.4 * head)
        } else if has_head {
            is_hexagon || is_threaded || has_socket || !drive.is_empty()
        } else {
            head < *HEAD_RATIO.start() * shank && (is_threaded || has_socket || is_hexagon && is_recessed)
        };
        let flat = outside.flat.or(inside.flat).unwrap_or(Vec3::x());
        Some(Self {
            frame: base.after(&Rigid::frame(Vec3::z() * length / 2.0, Vec3::z(), flat)),
            is_fastener,
            // A nut's bore is drawn at the thread's minor diameter, which is down to three quarters of the major.
            thread_radius: if is_hollow { bore / 0.75 } else { shank },
            length,
            is_recessed,
            outside,
            inside,
        })
    }

    /// The motion onto another profile, if they are one fastener with its thread modelled and left plain.
    pub fn motion_onto(&self, other: &Self, tolerance: f64) -> Option<Rigid> {
        let threads = |profile: &Self| [&profile.outside, &profile.inside].map(|wall| wall.thread.is_some());
        let is_comparable = threads(self) != threads(other)
            && (self.is_fastener || other.is_fastener)
            && self.is_recessed == other.is_recessed
            && (self.length - other.length).abs() <= tolerance;
        let agrees = |own: &Self| {
            // The recess of a driver is not round, and so has no profile to speak of.
            let is_drive = own.is_recessed && !threads(own)[1] && !threads(other)[1];
            own.outside.agrees(&other.outside, own.length, tolerance)
                && (is_drive || own.inside.agrees(&other.inside, own.length, tolerance))
        };
        let way = [self.clone(), self.reversed()].into_iter().find(|own| is_comparable && agrees(own))?;
        Some(other.frame.after(&way.frame.inverse()))
    }

    /// Whether it is the same end for end, as a plain nut is.
    pub fn is_reversible(&self, tolerance: f64) -> bool {
        let (reversed, length) = (self.reversed(), self.length);
        !self.is_recessed
            && self.outside.agrees(&reversed.outside, length, tolerance)
            && self.inside.agrees(&reversed.inside, length, tolerance)
    }

    /// The same, from tip to head.
    fn reversed(&self) -> Self {
        let mut reversed = Self { frame: self.frame.after(&Rigid::turn(&Vec3::x(), PI)), ..self.clone() };
        for wall in [&mut reversed.outside, &mut reversed.inside] {
            wall.radii.reverse();
            wall.thread.iter_mut().for_each(|it| it.heights = [1, 0].map(|end| self.length - it.heights[end]));
        }
        reversed
    }
}
