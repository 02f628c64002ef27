//! What a picture shows.

use plumbline_report::{Lane, Severity};

use crate::geometry::{Placed, Vec3};
use crate::view::Graded;
use crate::view::appearance::Appearance;
use crate::view::scene::Scene;

/// What to draw.
#[derive(Debug, Clone)]
pub struct Subject<'a> {
    pub(super) scene: &'a Scene,
    /// Decides which way is up: Z for assemblies, Y for houses and objects.
    pub(super) lane: Lane,
    pub(super) appearance: Option<&'a Appearance>,
    /// A colour for each part that takes the place of its own. Empty for none.
    pub(super) paint: Vec<[u8; 3]>,
    /// Parts that are drawn faintly: those missing from the submission.
    pub(super) ghosts: Vec<Placed<'a>>,
    /// Places to ring, which show through what is in front.
    pub(super) markers: Vec<Vec3>,
    /// Parts that are drawn as a haze, and may run off the picture.
    pub(super) context: Vec<Placed<'a>>,
    /// Further points that the picture must hold.
    pub(super) surroundings: Vec<Vec3>,
}

/// More rings than this hide the picture.
const MAX_MARKERS: usize = 40;

impl<'a> Subject<'a> {
    /// A scene in its parts' own colours.
    pub fn scene(scene: &'a Scene, lane: Lane) -> Self {
        Self {
            scene,
            lane,
            appearance: None,
            paint: Vec::new(),
            ghosts: Vec::new(),
            markers: Vec::new(),
            context: Vec::new(),
            surroundings: Vec::new(),
        }
    }

    /// A submission as it was made, with its textures.
    pub fn submission(graded: &'a Graded) -> Self {
        Self { appearance: graded.appearance.as_ref(), ..Self::scene(&graded.submission, graded.report.lane) }
    }

    /// Some of an object that is being graded.
    pub(crate) fn object(scene: &'a Scene, appearance: &'a Appearance) -> Self {
        Self { appearance: Some(appearance), ..Self::scene(scene, Lane::Object) }
    }

    /// A submission in grey, with wrong parts red, extra ones purple, doubtful ones amber, missing ones a faint blue,
    /// and a ring at each error.
    pub fn findings(graded: &'a Graded) -> Self {
        let errors = graded.report.findings.iter().filter(|finding| finding.severity == Severity::Error);
        let missing = |reference: &'a Scene| graded.missing.iter().map(|&part| reference.placed(part));
        Self {
            ghosts: graded.reference.iter().flat_map(missing).collect(),
            markers: errors.filter_map(|finding| finding.at.map(Vec3::from)).take(MAX_MARKERS).collect(),
            ..Self::submission(graded).painted(graded.outcomes.iter().map(|outcome| outcome.status.colour()).collect())
        }
    }

    /// The same with one sRGB colour for each part.
    pub fn painted(self, paint: Vec<[u8; 3]>) -> Self {
        Self { paint, ..self }
    }
}
