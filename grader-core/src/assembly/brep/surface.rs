//! Surfaces in space.

use std::sync::Arc;

use super::curve::DIFFERENCE_STEP;
use super::{Curve, SplineSurface};
use crate::geometry::{Rigid, Vec2, Vec3};

/// A surface with the parameterisation of ISO 10303-42. On all that are turned, u is the angle about the frame's Z.
#[derive(Debug, Clone)]
pub(crate) enum Surface {
    Plane(Rigid),
    /// Its radius grows by `slope` for each millimetre along the axis. A cylinder has none.
    Cone {
        frame: Rigid,
        radius: f64,
        slope: f64,
    },
    Sphere {
        frame: Rigid,
        radius: f64,
    },
    Torus {
        frame: Rigid,
        major: f64,
        minor: f64,
    },
    /// Many faces may share one.
    Spline(Arc<SplineSurface>),
    Extrusion {
        profile: Box<Curve>,
        direction: Vec3,
    },
    Revolution {
        profile: Box<Curve>,
        frame: Rigid,
    },
    Offset {
        basis: Box<Surface>,
        distance: f64,
    },
    Moved(Box<Surface>, Rigid),
}

impl Surface {
    /// The point and the derivatives along u and v.
    pub fn evaluate(&self, at: &Vec2) -> (Vec3, [Vec3; 2]) {
        // A point of the profile and its derivative, in the frame's coordinates, turned by u.
        let turned = |frame: &Rigid, point: Vec3, slope: Vec3| {
            let (sin, cos) = libm::sincos(at.x);
            let turn = |v: Vec3| Vec3::new(v.x * cos - v.y * sin, v.x * sin + v.y * cos, v.z);
            let point = turn(point);
            (frame.apply(&point), [frame.rotation * Vec3::new(-point.y, point.x, 0.0), frame.rotation * turn(slope)])
        };
        let tube = |frame: &Rigid, major: f64, minor: f64| {
            let (sin, cos) = libm::sincos(at.y);
            turned(frame, Vec3::new(major + minor * cos, 0.0, minor * sin), Vec3::new(-minor * sin, 0.0, minor * cos))
        };
        match self {
            Self::Plane(frame) => (frame.apply(&at.push(0.0)), [frame.axis(0), frame.axis(1)]),
            Self::Cone { frame, radius, slope } => {
                turned(frame, Vec3::new(radius + slope * at.y, 0.0, at.y), Vec3::new(*slope, 0.0, 1.0))
            }
            Self::Sphere { frame, radius } => tube(frame, 0.0, *radius),
            Self::Torus { frame, major, minor } => tube(frame, *major, *minor),
            Self::Spline(spline) => spline.evaluate(at),
            Self::Extrusion { profile, direction } => {
                let (point, tangent) = profile.evaluate(at.x);
                (point + direction * at.y, [tangent, *direction])
            }
            Self::Revolution { profile, frame } => {
                let (point, tangent) = profile.evaluate(at.y);
                turned(frame, frame.unapply(&point), frame.rotation.tr_mul(&tangent))
            }
            Self::Offset { basis, distance } => {
                let offset = |at: Vec2| normal(&basis.evaluate(&at).1) * *distance;
                let (point, slopes) = basis.evaluate(at);
                let step = |axis| Vec2::ith(axis, DIFFERENCE_STEP);
                let slope = |axis: usize| {
                    slopes[axis] + (offset(at + step(axis)) - offset(at - step(axis))) / (2.0 * DIFFERENCE_STEP)
                };
                (point + normal(&slopes) * *distance, [slope(0), slope(1)])
            }
            Self::Moved(basis, motion) => {
                let (point, slopes) = basis.evaluate(at);
                (motion.apply(&point), slopes.map(|slope| motion.rotation * slope))
            }
        }
    }

    /// How far a point is from it, with one sign on either side. `None` where that has no closed form.
    pub fn height_of(&self, point: &Vec3) -> Option<f64> {
        match self {
            Self::Plane(frame) => Some(frame.unapply(point).z),
            Self::Cone { frame, radius, slope } => {
                let local = frame.unapply(point);
                Some((local.xy().norm() - (radius + slope * local.z).abs()) / (1.0 + slope * slope).sqrt())
            }
            Self::Sphere { frame, radius } => Some((point - frame.translation).norm() - radius),
            Self::Torus { frame, major, minor } => {
                let local = frame.unapply(point);
                Some(Vec2::new(local.xy().norm() - major, local.z).norm() - minor)
            }
            _ => None,
        }
    }

    /// The frame whose Z the surface is turned about.
    pub fn turning_frame(&self) -> Option<&Rigid> {
        match self {
            Self::Cone { frame, .. } | Self::Torus { frame, .. } | Self::Revolution { frame, .. } => Some(frame),
            _ => None,
        }
    }
}

/// The unit normal from the two derivatives, or zero where they do not define one.
#[inline]
pub(super) fn normal([along_u, along_v]: &[Vec3; 2]) -> Vec3 {
    along_u.cross(along_v).try_normalize(1e-9 * along_u.norm_squared().min(along_v.norm_squared())).unwrap_or_default()
}
