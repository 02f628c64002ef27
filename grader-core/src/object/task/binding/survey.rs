//! What geometry says of each piece and its fellows: which touch, which repeat and which share a colour.

use crate::geometry::{Aabb, Mat3, UnionFind, Vec3, near_pairs, principal_axes};
use crate::object::model::Model;
use crate::object::task::oklab::{names_of, oklab};
use crate::object::task::shape::Shape;
use crate::threads;
use crate::view::appearance::Rgb;

/// Past this many pairs of pieces whose boxes meet, all such pairs are taken to touch.
const MAX_MEASURED_PAIRS: usize = 30_000;
/// Colours this near in OKLab are one paint, or shades of one material such as the tones of bricks.
const SAME_PAINT: f32 = 0.004;
const SAME_SHADE: f32 = 0.07;
/// Pieces whose extents are within these factors are copies, or are of a kind, like the bars of a xylophone.
const COPY: f64 = 1.03;
const KIN: f64 = 1.4;
const COLOUR_SAMPLES: usize = 12;

/// The moments of a surface, which add up over pieces.
#[derive(Debug, Clone, Copy, Default)]
pub struct Moments {
    pub area: f64,
    first: Vec3,
    second: Mat3,
}

impl Moments {
    fn of(model: &Model, piece: usize) -> Self {
        let of_triangle = |triangle: crate::geometry::Triangle| {
            let ([a, b, c], area) = (triangle.0.map(|it| it - model.bounds.centre()), triangle.area());
            let squares: Mat3 = [a, b, c, a + b + c].iter().map(|it| it * it.transpose()).sum();
            Self { area, first: (a + b + c) * (area / 3.0), second: squares * (area / 12.0) }
        };
        model.mesh(piece).iter().map(of_triangle).fold(Self::default(), Self::plus)
    }

    fn plus(self, other: Self) -> Self {
        Self { area: self.area + other.area, first: self.first + other.first, second: self.second + other.second }
    }

    /// The extents, the greatest first, of an even bar with the same spread.
    pub fn extents(&self) -> [f64; 3] {
        let mean = self.first / self.area;
        let covariance = self.second / self.area - mean * mean.transpose();
        let variances =
            principal_axes(covariance).map_or([0.0; 3], |[least, middle, most]| [most.1, middle.1, least.1]);
        let extents = variances.map(|variance| (12.0 * variance).sqrt());
        extents.map(|extent| extent.max(1e-3 * extents[0]))
    }
}

pub struct Traits {
    pub moments: Moments,
    pub extents: [f64; 3],
    colour: Rgb,
    /// The names of its colours, with `clear` or `glowing` if it is.
    pub looks: Vec<&'static str>,
}

/// For each piece, the lowest piece of the set that it is in.
pub type Partition = Vec<usize>;

pub struct Survey<'a> {
    pub model: &'a Model<'a>,
    /// The pieces that are not faint.
    pub pieces: Vec<usize>,
    pub traits: Vec<Traits>,
    pub neighbours: Vec<Vec<usize>>,
    pub paints: Partition,
    pub shades: Partition,
    /// The same mesh at the same size, in any colour.
    pub copies: Partition,
    /// The same mesh at a like size, in a like colour.
    pub kinds: Partition,
    /// The same mesh at a like size, in any colour.
    pub forms: Partition,
    /// A slab that all else stands on.
    pub floor: Option<usize>,
    /// The box round all but the floor.
    pub bounds: Aabb,
}

impl<'a> Survey<'a> {
    pub fn new(model: &'a Model<'a>) -> Self {
        let count = model.pieces.len();
        let pieces: Vec<usize> = (0..count).filter(|&piece| !model.faint[piece]).collect();
        let traits = threads::map(0..count, |piece| Traits::of(model, piece));
        let partition = |is_linked: &dyn Fn(usize, usize) -> bool| {
            let mut sets = UnionFind::new(count);
            for (index, &a) in pieces.iter().enumerate() {
                pieces[..index].iter().filter(|&&b| is_linked(a, b)).for_each(|&b| sets.union(a, b));
            }
            (0..count).map(|piece| sets.find(piece)).collect::<Partition>()
        };
        let tint = |a: usize, b: usize| (traits[a].colour - traits[b].colour).norm();
        let is_like = |a: usize, b: usize, factor: f64| {
            let mut extents = traits[a].extents.iter().zip(traits[b].extents);
            model.mesh(a).triangles.len() == model.mesh(b).triangles.len()
                && extents.all(|(a, b)| a.max(b) <= factor * a.min(b))
        };
        let floor = floor(model, &pieces);
        let standing = pieces.iter().filter(|&&piece| Some(piece) != floor);
        Self {
            model,
            neighbours: neighbours(model),
            paints: partition(&|a, b| tint(a, b) <= SAME_PAINT),
            shades: partition(&|a, b| tint(a, b) <= SAME_SHADE),
            copies: partition(&|a, b| is_like(a, b, COPY)),
            kinds: partition(&|a, b| is_like(a, b, KIN) && tint(a, b) <= SAME_SHADE),
            forms: partition(&|a, b| is_like(a, b, KIN)),
            bounds: standing.fold(Aabb::EMPTY, |bounds, &piece| bounds.union(&model.boxes[piece])),
            floor,
            pieces,
            traits,
        }
    }

    /// How much a piece counts for. By area alone, thin and small things would count for nothing.
    pub fn weight(&self, piece: usize) -> f64 {
        self.traits[piece].moments.area.sqrt()
    }

    pub fn weight_of(&self, pieces: &[usize]) -> f64 {
        pieces.iter().map(|&piece| self.weight(piece)).sum()
    }

    /// The share of some pieces, by weight, that something holds of.
    pub fn share(&self, pieces: &[usize], holds: impl Fn(usize) -> bool) -> f64 {
        pieces.iter().filter(|&&piece| holds(piece)).map(|&piece| self.weight(piece)).sum::<f64>()
            / self.weight_of(pieces)
    }

    /// The weight of the pieces that two sorted sets share.
    pub fn overlap(&self, a: &[usize], b: &[usize]) -> f64 {
        let (few, many) = if a.len() <= b.len() { (a, b) } else { (b, a) };
        few.iter().filter(|piece| many.binary_search(piece).is_ok()).map(|&piece| self.weight(piece)).sum()
    }

    pub fn moments(&self, pieces: &[usize]) -> Moments {
        pieces.iter().map(|&piece| self.traits[piece].moments).fold(Moments::default(), Moments::plus)
    }

    /// The sets of a partition, within some pieces.
    pub fn sets(&self, partition: &Partition, pieces: &[usize]) -> Vec<Vec<usize>> {
        let mut sorted = pieces.to_vec();
        sorted.sort_by_key(|&piece| partition[piece]);
        sorted.chunk_by(|&a, &b| partition[a] == partition[b]).map(<[_]>::to_vec).collect()
    }

    /// The clusters into which some sorted pieces fall by contact.
    pub fn clusters(&self, pieces: &[usize]) -> Vec<Vec<usize>> {
        let mut sets = UnionFind::new(pieces.len());
        for (index, &piece) in pieces.iter().enumerate() {
            let touched = self.neighbours[piece].iter().filter_map(|other| pieces.binary_search(other).ok());
            touched.for_each(|other| sets.union(index, other));
        }
        sets.into_sets().into_iter().map(|set| set.into_iter().map(|index| pieces[index]).collect()).collect()
    }
}

impl Traits {
    fn of(model: &Model, piece: usize) -> Self {
        let spots = Shape::new(model, vec![piece]).spots(COLOUR_SAMPLES);
        let seen: Vec<_> = spots.iter().map(|spot| model.look(spot)).collect();
        let colour = seen.iter().map(|look| look.colour).sum::<Rgb>() / seen.len().max(1) as f32;
        let mut looks = names_of(colour);
        looks.extend(spots.iter().any(|spot| !model.material(spot).is_opaque()).then_some("clear"));
        let glows =
            seen.iter().any(|look| look.emission.max() > 0.1) || spots.iter().any(|it| model.material(it).unlit);
        looks.extend(glows.then_some("glowing"));
        let moments = Moments::of(model, piece);
        Self { moments, extents: moments.extents(), colour: oklab(colour), looks }
    }
}

fn neighbours(model: &Model) -> Vec<Vec<usize>> {
    let mut pairs: Vec<_> =
        near_pairs(&model.boxes, model.contact()).filter(|&(a, b)| !model.faint[a] && !model.faint[b]).collect();
    if pairs.len() <= MAX_MEASURED_PAIRS {
        pairs = threads::flat_map(pairs.chunks(256), |chunk| {
            chunk.iter().copied().filter(|&(a, b)| model.linked(model.body(a), model.body(b)))
        });
    }
    let mut neighbours = vec![Vec::new(); model.pieces.len()];
    for (a, b) in pairs {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    neighbours
}

/// A thin piece on the ground that spreads beneath nearly all of the object, and is far lower than what stands on it.
fn floor(model: &Model, pieces: &[usize]) -> Option<usize> {
    let whole = model.bounds.extents();
    pieces.iter().copied().find(|&piece| {
        let own = model.boxes[piece].extents();
        model.on_ground(&model.boxes[piece])
            && own.x * own.z > 0.8 * whole.x * whole.z
            && own.y < 0.12 * whole.y.min(own.xz().min())
    })
}
