//! What a maintainer sets for a site.

use plumbline_report::board::Site;

use crate::{Bench, GOOD};

const PUBLISH: &str = "board out --site site --dist dist --settings own/site.yaml";

fn graded() -> Bench {
    let bench = Bench::new();
    bench.copy(GOOD, "runs/m_1/export.step");
    bench.run("batch runs --task practice --out out");
    bench.provide_app();
    bench
}

#[test]
fn a_site_gets_its_title_and_only_the_briefs_of_its_runs() {
    let bench = graded();
    bench.write("own/site.yaml", "title: Winch Cup\nlinks: [{text: Rules, url: rules.html}]\nsuite: suite");
    bench.write("own/suite/tasks/practice/prompt.md", "Build a winch.");
    bench.write("own/suite/tasks/next-year/prompt.md", "Not yet public.");
    bench.run(PUBLISH);
    let site: Site = serde_json::from_str(&bench.read("site/results/site.json")).unwrap();
    assert_eq!((site.title.as_deref(), &*site.links[0].url), (Some("Winch Cup"), "rules.html"));
    assert_eq!(Vec::from_iter(site.briefs.values()), ["Build a winch."]);
}

#[test]
fn a_misspelt_setting_and_a_script_for_a_link_are_refused() {
    let bench = graded();
    bench.write("own/site.yaml", "titel: Winch Cup");
    assert!(bench.refusal(PUBLISH).contains("titel"));
    bench.write("own/site.yaml", "links: [{text: Rules, url: 'javascript:void(0)'}]");
    assert!(bench.refusal(PUBLISH).contains("must be relative"));
}
