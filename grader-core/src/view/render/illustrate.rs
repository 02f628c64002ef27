//! The pictures of the HTML report.

use plumbline_report::drawing::{PARTNER_COLOUR, Srgb};
use plumbline_report::forms::{Format, Pictures, report_html};
use plumbline_report::model::PartStatus;
use plumbline_report::{Cause, Finding, Lane, Side};

use super::{Subject, View, corners};
use crate::geometry::{Aabb, Placed, Vec3};
use crate::threads;
use crate::view::Graded;
use crate::view::scene::Scene;

const WHOLE_SIZE: [usize; 2] = [800, 600];
const CLOSE_UP_SIZE: [usize; 2] = [448, 336];
/// Close-ups are limited for each check and in all, which keeps the file to about a megabyte.
const CLOSE_UPS_PER_CHECK: usize = 3;
const CLOSE_UPS: usize = 18;
/// A finding's first part, and its others.
const COLOURS: [Srgb; 2] = [PartStatus::Wrong.colour(), PARTNER_COLOUR];

impl Graded {
    /// The report in some form. The HTML form has pictures.
    pub fn render(&self, format: Format) -> String {
        match format {
            Format::Html if !self.submission.parts.is_empty() => report_html(&self.report, &self.pictures()),
            _ => format.render(&self.report),
        }
    }

    fn pictures(&self) -> Pictures {
        let marked = Subject::findings(self);
        let second = match self.report.lane {
            Lane::Assembly => ("From behind.", &marked, View::Rear),
            Lane::House => ("The lowest storey in plan.", &marked, View::Plan),
            Lane::Object => ("As authored.", &Subject::submission(self), View::Iso),
        };
        let first =
            ("Wrong parts are red, extra ones purple, doubtful ones amber and missing ones blue.", &marked, View::Iso);
        let whole = [first, second].map(|(caption, subject, view)| (caption, subject.picture(view, WHOLE_SIZE).png()));

        let findings = &self.report.findings;
        let early = |(_, causes): (&str, Vec<Cause>)| {
            let pictured = causes.into_iter().filter(|cause| !cause.finding.parts.is_empty());
            pictured.take(CLOSE_UPS_PER_CHECK).map(|cause| cause.index).collect::<Vec<_>>()
        };
        let chosen: Vec<_> = self.report.causes_by_check().into_iter().flat_map(early).take(CLOSE_UPS).collect();
        let close_ups: Vec<_> = threads::map(&chosen, |&index| self.close_up(&findings[index]));
        Pictures { whole: whole.into(), findings: chosen.into_iter().zip(close_ups).collect() }
    }

    /// The parts that a finding names, in a haze of the others.
    fn close_up(&self, finding: &Finding) -> Vec<u8> {
        let named = |side| finding.parts.iter().filter(move |part| part.side == side).map(|part| part.index);
        let whole = &self.submission;
        let parts = named(Side::Submission).map(|part| whole.parts[part].clone()).collect();
        let scene = Scene { shapes: whole.shapes.clone(), parts, ..Scene::default() };
        let reference = self.reference.iter();
        let ghosts: Vec<_> =
            reference.flat_map(|scene| named(Side::Reference).map(|part| scene.placed(part))).collect();

        let union = |boxes: Vec<Aabb>| boxes.iter().fold(Aabb::EMPTY, |all, next| all.union(next));
        let own = union(scene.boxes()).union(&union(ghosts.iter().map(Placed::bounds).collect()));
        let subject = Subject {
            paint: (0..scene.parts.len()).map(|rank| COLOURS[rank.min(1)]).collect(),
            markers: finding.at.map(Vec3::from).into_iter().collect(),
            context: (0..whole.parts.len()).map(|part| whole.placed(part)).collect(),
            surroundings: corners(own.grown(union(whole.boxes()).extents().norm() / 30.0)).collect(),
            ghosts,
            ..Subject::scene(&scene, self.report.lane)
        };
        subject.picture(View::Iso, CLOSE_UP_SIZE).png()
    }
}
