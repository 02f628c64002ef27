//! Parts made by drawing a flat outline, with holes, along its normal.

/// A closed curve in the XY plane.
#[derive(Debug, Clone)]
pub enum Contour {
    /// Corners, anticlockwise.
    Polygon(Vec<[f64; 2]>),
    /// A circle.
    Circle {
        /// Its centre.
        centre: [f64; 2],
        /// Its diameter.
        diameter: f64,
    },
}

impl Contour {
    /// A rectangle round the origin.
    pub fn rectangle(width: f64, height: f64) -> Self {
        Self::Polygon(
            [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
                .map(|[x, y]| [x * width / 2.0, y * height / 2.0])
                .into(),
        )
    }
}

/// A solid from z = 0 to z = `length`, in millimetres.
#[derive(Debug, Clone)]
pub struct Prism {
    /// The name of its product.
    pub name: String,
    /// Its outside.
    pub outline: Contour,
    /// Holes right through it.
    pub holes: Vec<Contour>,
    /// How far it is drawn.
    pub length: f64,
}

impl Prism {
    /// A solid with no holes.
    pub fn new(name: &str, outline: Contour, length: f64) -> Self {
        Self { name: name.to_owned(), outline, holes: Vec::new(), length }
    }

    /// A cylinder on the Z axis.
    pub fn rod(name: &str, diameter: f64, length: f64) -> Self {
        Self::new(name, Contour::Circle { centre: [0.0; 2], diameter }, length)
    }

    /// The same with round holes.
    pub fn drilled(mut self, diameter: f64, centres: &[[f64; 2]]) -> Self {
        self.holes.extend(centres.iter().map(|&centre| Contour::Circle { centre, diameter }));
        self
    }
}

/// Where a part's own origin and axes lie.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pose {
    /// Its origin.
    pub origin: [f64; 3],
    /// Its Z axis, a unit vector.
    pub z: [f64; 3],
    /// Its X axis, a unit vector square to Z.
    pub x: [f64; 3],
}

impl Pose {
    /// Unturned, at a point.
    pub const fn at(origin: [f64; 3]) -> Self {
        Self { origin, z: [0.0, 0.0, 1.0], x: [1.0, 0.0, 0.0] }
    }

    /// Turns a direction.
    pub fn turn(&self, [along_x, along_y, along_z]: [f64; 3]) -> [f64; 3] {
        let (x, z) = (self.x, self.z);
        [0, 1, 2].map(|i| {
            x[i] * along_x
                + (z[(i + 1) % 3] * x[(i + 2) % 3] - z[(i + 2) % 3] * x[(i + 1) % 3]) * along_y
                + z[i] * along_z
        })
    }

    /// Moves a point.
    pub fn apply(&self, point: [f64; 3]) -> [f64; 3] {
        let turned = self.turn(point);
        [0, 1, 2].map(|axis| turned[axis] + self.origin[axis])
    }

    /// The pose that does `first`, then this one.
    pub fn after(&self, first: &Self) -> Self {
        Self { origin: self.apply(first.origin), z: self.turn(first.z), x: self.turn(first.x) }
    }
}

/// One part of an assembly.
#[derive(Debug, Clone)]
pub struct Placed {
    /// Its shape. Parts of one name are taken to have one shape.
    pub prism: Prism,
    /// Its place.
    pub pose: Pose,
}
