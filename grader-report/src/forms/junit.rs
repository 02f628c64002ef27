//! Reports as JUnit XML: one test case per check. An unverified check is skipped, never passed.

use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::subject;
use crate::{Check, Report, Verdict};

type Xml = Writer<Vec<u8>>;

pub(super) fn report_junit(report: &Report) -> String {
    let mut xml = Writer::new_with_indent(Vec::new(), b' ', 4);
    write_suites(&mut xml, report).expect("writing XML to memory cannot fail");
    String::from_utf8(xml.into_inner()).expect("only text was written") + "\n"
}

fn write_suites(xml: &mut Xml, report: &Report) -> io::Result<()> {
    let count = |verdict: Verdict| verdict.count_in(&report.checks).to_string();
    let (tests, skipped, failures) =
        (report.checks.len().to_string(), count(Verdict::Unverified), count(Verdict::Fail));
    let totals = [("tests", &*tests), ("skipped", &skipped), ("failures", &failures), ("errors", "0")];
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let suites = xml.create_element("testsuites").with_attribute(("name", "plumbline")).with_attributes(totals);
    suites.write_inner_content(|xml| {
        let suite = xml.create_element("testsuite").with_attribute(("name", &*allowed(&subject(report))));
        let cases = |xml: &mut Xml| report.checks.iter().try_for_each(|check| write_case(xml, report, check));
        suite.with_attributes(totals).write_inner_content(cases).map(drop)
    })?;
    Ok(())
}

fn write_case(xml: &mut Xml, report: &Report, check: &Check) -> io::Result<()> {
    let (name, class) = (allowed(&check.id), format!("plumbline.{}", report.lane));
    let case = xml.create_element("testcase").with_attributes([("name", &*name), ("classname", &class)]);
    let outcome = match check.verdict {
        Verdict::Pass => return case.write_empty().map(drop),
        Verdict::Unverified => "skipped",
        Verdict::Fail => "failure",
    };
    let findings = report.findings.iter().filter(|finding| finding.check == check.id);
    let details: String = findings
        .map(|finding| match &finding.help {
            Some(help) => format!("{}\n  help: {help}\n", finding.message),
            None => format!("{}\n", finding.message),
        })
        .collect();
    case.write_inner_content(|xml| {
        let element = xml.create_element(outcome).with_attribute(("message", &*allowed(&check.summary)));
        element.write_text_content(BytesText::new(&allowed(&details))).map(drop)
    })?;
    Ok(())
}

/// The text without the characters that XML 1.0 cannot hold, even escaped.
fn allowed(text: &str) -> String {
    text.replace(|letter| matches!(letter, '\0'..' ' | '\u{fffe}' | '\u{ffff}') && !matches!(letter, '\t' | '\n'), "")
}
