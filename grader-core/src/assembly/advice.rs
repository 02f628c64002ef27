//! The move that puts a part back, in words and in numbers.

use plumbline_report::number::{grouped, point, round};
use plumbline_report::{Finding, Fix};

use super::matching::pair::Displacement;
use super::wording::{heading, movement, place};

/// A turn or an offset that moves nothing farther than this, in millimetres, is left out.
const NEGLIGIBLE: f64 = 0.01;

impl Displacement {
    pub fn has_offset(&self) -> bool {
        self.offset.norm() > NEGLIGIBLE
    }

    /// The axis of its turn. A half turn is the same either way, so that one is named without a sign.
    pub fn axis_name(&self) -> String {
        let name = heading(&self.turn.axis);
        if self.is_half_turn() { name.trim_start_matches(['+', '−']).to_owned() } else { name }
    }

    fn is_half_turn(&self) -> bool {
        self.turn.degrees > 179.999
    }

    /// How to undo it, where `subject` is what moved: `it`, or a name.
    pub fn advice(&self, subject: &str) -> String {
        let (back, degrees) = (if self.is_half_turn() { "" } else { "−" }, grouped(self.turn.degrees, 3));
        let centre = point((self.from + self.offset).into(), 2);
        let turn = format!("turn {subject} {back}{degrees}° about {}, through {centre}", self.axis_name());
        let shift = movement(&-self.offset);
        match (self.swing > NEGLIGIBLE, self.has_offset()) {
            (true, true) => format!("{turn}, then move it {shift}"),
            (true, false) => turn,
            (false, _) => format!("move {subject} {shift}"),
        }
    }

    /// A finding with the advice that undoes this displacement of some submitted parts.
    pub fn mending(&self, finding: Finding, subject: &str, parts: Vec<usize>) -> Finding {
        let fix = Fix {
            parts,
            turn_deg: round(-self.turn.degrees, 5),
            axis: if self.swing > 1e-4 { self.turn.axis.map(|it| round(it, 7)).into() } else { [0.0, 0.0, 1.0] },
            through: place(self.from + self.offset),
            move_mm: place(-self.offset),
        };
        Finding { fix: Some(fix), ..finding.with_help(self.advice(subject)) }
    }
}
