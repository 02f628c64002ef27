//! Reports as JUnit XML: one test case per check. An unverified check is skipped, never passed.

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::subject;
use crate::{Report, Verdict};

pub(super) fn report_junit(report: &Report) -> String {
    let mut suite = TestSuite::new(subject(report));
    for check in &report.checks {
        let findings = report.findings.iter().filter(|finding| finding.check == check.id);
        let details: String = findings
            .map(|finding| match &finding.help {
                Some(help) => format!("{}\n  help: {help}\n", finding.message),
                None => format!("{}\n", finding.message),
            })
            .collect();
        let mut status = match check.verdict {
            Verdict::Pass => TestCaseStatus::success(),
            Verdict::Unverified => TestCaseStatus::skipped(),
            Verdict::Fail => TestCaseStatus::non_success(NonSuccessKind::Failure),
        };
        status.set_message(check.summary.as_str()).set_description(details);
        let mut case = TestCase::new(check.id.as_str(), status);
        case.set_classname(format!("plumbline.{}", report.lane));
        suite.add_test_case(case);
    }
    let mut junit = quick_junit::Report::new("plumbline");
    junit.add_test_suite(suite);
    junit.to_string().expect("writing XML to memory cannot fail")
}
