//! Reports as JUnit XML: one test case per check. An unverified check is skipped, never passed.

use std::time::Duration;

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::wording::subject;
use crate::{Report, Verdict};

pub(super) fn report_junit(report: &Report) -> String {
    let mut suite = TestSuite::new(subject(report));
    // A report holds no timings, but readers of JUnit ask for them.
    suite.set_time(Duration::ZERO);
    // GitLab takes test cases with equal names and classes for one.
    let class = format!("plumbline.{}.{}", report.lane, report.inputs.submission.name);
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
        case.set_classname(class.as_str()).set_time(Duration::ZERO);
        suite.add_test_case(case);
    }
    let mut junit = quick_junit::Report::new("plumbline");
    junit.set_time(Duration::ZERO).add_test_suite(suite);
    junit.to_string().expect("writing XML to memory cannot fail")
}
