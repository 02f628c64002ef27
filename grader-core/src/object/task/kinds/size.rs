//! `size`: a ratio of two extents is in range, or an extent changes steadily from item to item.

use serde::Deserialize;

use super::kind::{Kind, Names, Outcome, Question, Way, fault, in_range, ordered, require};
use crate::object::task::contact::mean;
use crate::object::task::shape::{Shape, principal_axes};
use crate::object::wording::brief;

/// The least step between neighbours that reads as a change of size.
const STEP: f64 = 1.01;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Size {
    size: Names,
    /// An extent of the first part, over one of the second part if there is one.
    ratio: Option<[Extent; 2]>,
    within: Option<[f64; 2]>,
    order: Option<Extent>,
    /// The way in which the items get smaller. Either way along their row, if absent.
    along: Option<Way>,
}

#[derive(Clone, Copy, Deserialize)]
enum Extent {
    L,
    M,
    S,
    #[serde(rename = "x")]
    X,
    #[serde(rename = "y")]
    Y,
    #[serde(rename = "z")]
    Z,
}

impl Extent {
    fn of(self, shape: &Shape) -> f64 {
        let index = self as usize;
        if index < 3 { shape.extents()[index] } else { shape.bounds.extents()[index - 3] }
    }

    fn name(self) -> &'static str {
        ["length", "breadth", "thickness", "width", "height", "depth"][self as usize]
    }
}

impl Kind for Size {
    fn subjects(&self) -> Vec<&str> {
        self.size.all()
    }

    fn validate(&self) -> Result<(), String> {
        let fits = matches!(
            (self.subjects().len(), self.ratio, self.within, self.order, self.along),
            (1 | 2, Some(_), Some(_), None, None) | (1, None, None, Some(_), _)
        );
        require(fits, "it needs `ratio` and `within` for one or two parts, or `order` for one")
            .and(ordered(self.within))
    }

    fn judge(&self, question: &Question) -> Outcome {
        let [name] = question.names();
        if let (Some([first, second]), Some(range)) = (self.ratio, self.within) {
            let other =
                question.parts.get(1).and_then(|part| part.items().iter().max_by(|a, b| a.area.total_cmp(&b.area)));
            let whose = if other.is_some() {
                format!("the {} of {}", second.name(), question.names::<2>()[1])
            } else {
                format!("its {}", second.name())
            };
            return question.each(|item| {
                let ratio = first.of(item) / second.of(other.unwrap_or(item)).max(question.model.coplanar());
                in_range(
                    format!("the {} of {name} is {} times {whose}", first.name(), brief(ratio)),
                    ratio,
                    range,
                    "times",
                )
            });
        }
        let extent = self.order.expect("it was validated");
        let rows: Vec<Vec<f64>> =
            question.parts[0].groupings().into_iter().map(|items| self.row(items, extent)).collect();
        let falls = |row: &[f64]| row.windows(2).all(|pair| pair[0] >= STEP * pair[1]);
        let rises = |row: &[f64]| self.along.is_none() && row.windows(2).all(|pair| pair[1] >= STEP * pair[0]);
        if rows.iter().any(|row| row.len() > 1 && (falls(row) || rises(row))) {
            return Outcome::right(format!("the {} of {name} changes steadily along the row", extent.name()));
        }
        let sizes: Vec<_> = rows[0].iter().take(12).map(|&size| brief(size)).collect();
        let message = format!("the {} of {name} does not fall steadily: {}", extent.name(), sizes.join(", "));
        question.placed(&question.parts[0].whole, fault(message))
    }
}

impl Size {
    /// The items' extents, in the order in which they stand.
    fn row(&self, mut items: Vec<Shape>, extent: Extent) -> Vec<f64> {
        let middle = mean(items.iter().map(|item| item.centre));
        let scatter = items.iter().map(|item| (item.centre - middle) * (item.centre - middle).transpose()).sum();
        let way = self.along.map_or_else(|| principal_axes(scatter)[0], Way::vector);
        items.sort_by(|a, b| a.centre.dot(&way).total_cmp(&b.centre.dot(&way)));
        items.iter().map(|item| extent.of(item)).collect()
    }
}
