//! Rigid motions, kept as matrices so that quarter turns stay exact.

use super::{Mat3, Vec3, perpendicular};

/// A rotation followed by a translation.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rigid {
    /// An orthonormal matrix, whose columns are the images of the axes.
    pub rotation: Mat3,
    /// The image of the origin.
    pub translation: Vec3,
}

impl Rigid {
    /// No motion.
    pub const IDENTITY: Self = Self {
        rotation: Mat3::new(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0),
        translation: Vec3::new(0.0, 0.0, 0.0),
    };

    /// A translation.
    pub fn shift(translation: Vec3) -> Self {
        Self { translation, ..Self::IDENTITY }
    }

    /// A right-handed turn about a unit axis through the origin.
    pub fn turn(axis: &Vec3, radians: f64) -> Self {
        let (sin, cos) = libm::sincos(radians);
        let rotation = Mat3::identity() * cos + axis.cross_matrix() * sin + axis * axis.transpose() * (1.0 - cos);
        Self { rotation, ..Self::IDENTITY }
    }

    /// The frame at `origin` whose Z is the unit vector `z`, and whose X leans towards `towards_x`.
    pub fn frame(origin: Vec3, z: Vec3, towards_x: Vec3) -> Self {
        let x = (towards_x - z * towards_x.dot(&z)).try_normalize(1e-12).unwrap_or_else(|| perpendicular(&z));
        Self { rotation: Mat3::from_columns(&[x, z.cross(&x), z]), translation: origin }
    }

    /// The least-squares proper motion that takes each pair's first point to its second (Kabsch, 1976).
    pub fn fit(pairs: &[(Vec3, Vec3)]) -> Self {
        let count = pairs.len().max(1) as f64;
        let from = pairs.iter().map(|pair| pair.0).sum::<Vec3>() / count;
        let to = pairs.iter().map(|pair| pair.1).sum::<Vec3>() / count;
        let covariance: Mat3 = pairs.iter().map(|(p, q)| (q - to) * (p - from).transpose()).sum();
        let rotation = match covariance.try_svd(true, true, f64::EPSILON, 200).and_then(|svd| svd.u.zip(svd.v_t)) {
            Some((u, v_t)) => u * Mat3::from_diagonal(&Vec3::new(1.0, 1.0, (u * v_t).determinant().signum())) * v_t,
            None => Mat3::identity(),
        };
        Self { rotation, translation: to - rotation * from }
    }

    /// The same motion, made exact if its rotation is within rounding of one that maps axes to axes.
    pub fn snapped(self) -> Self {
        let rotation = self.rotation.map(|entry| entry.round() + 0.0);
        if (rotation - self.rotation).amax() < 1e-9 { Self { rotation, ..self } } else { self }
    }

    /// Whole numbers that are equal for motions which differ by no more than rounding in a file does.
    pub fn rounded(&self) -> [i64; 12] {
        // The offset keeps round figures away from the steps.
        let step = |value: f64| (value + 0.37).floor() as i64;
        std::array::from_fn(|index| {
            if index < 9 { step(self.rotation[index] * 1e7) } else { step(self.translation[index - 9] * 1e4) }
        })
    }

    /// Moves a point.
    #[inline]
    pub fn apply(&self, point: &Vec3) -> Vec3 {
        // Written out, this is small enough to inline in a build for size.
        let row = |axis| {
            self.rotation[(axis, 0)] * point.x
                + self.rotation[(axis, 1)] * point.y
                + self.rotation[(axis, 2)] * point.z
                + self.translation[axis]
        };
        Vec3::new(row(0), row(1), row(2))
    }

    /// Moves a point back.
    #[inline]
    pub fn unapply(&self, point: &Vec3) -> Vec3 {
        self.rotation.tr_mul(&(point - self.translation))
    }

    /// The motion that does `first`, then this one.
    pub fn after(&self, first: &Self) -> Self {
        Self { rotation: self.rotation * first.rotation, translation: self.apply(&first.translation) }
    }

    /// The motion that undoes this one.
    pub fn inverse(&self) -> Self {
        Self { rotation: self.rotation.transpose(), translation: -self.rotation.tr_mul(&self.translation) }
    }

    /// The image of the X (0), Y (1) or Z (2) axis.
    #[inline]
    pub fn axis(&self, index: usize) -> Vec3 {
        self.rotation.column(index).into()
    }
}
