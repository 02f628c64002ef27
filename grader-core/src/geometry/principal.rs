//! Principal component analysis.

use super::{Mat3, Vec3};

const MAX_ITERATIONS: usize = 200;

/// The axes of a covariance with the variance along each, the least first. There are none if it is not finite.
pub fn principal_axes(covariance: Mat3) -> Option<[(Vec3, f64); 3]> {
    let eigen = covariance.try_symmetric_eigen(f64::EPSILON, MAX_ITERATIONS)?;
    let mut axes = [0, 1, 2].map(|axis| (eigen.eigenvectors.column(axis).into_owned(), eigen.eigenvalues[axis]));
    axes.sort_by(|a, b| a.1.total_cmp(&b.1));
    Some(axes.map(|(axis, variance)| (axis, variance.max(0.0))))
}
