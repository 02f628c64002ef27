//! `grade --baseline`.

use plumbline_tasks::practice::winch;
use plumbline_tasks::step::{Export, write};

use crate::Bench;

/// The practice winch with its first pins raised by so many millimetres.
fn with_pins_raised(bench: &Bench, name: &str, heights: &[f64]) {
    let mut parts = winch();
    let pins = parts.iter_mut().filter(|part| part.prism.name == "pin");
    pins.zip(heights).for_each(|(pin, height)| pin.pose.origin[2] += height);
    bench.write(name, write("winch", &parts, Export::default()));
}

#[test]
fn only_what_got_worse_fails() {
    let bench = Bench::new();
    with_pins_raised(&bench, "known.step", &[40.0]);
    bench.attempt("grade known.step --task practice --json full.json");
    bench.attempt("grade known.step --task practice --json redacted.json --redact");
    let cases: [(&[f64], _, _); 4] = [(&[40.0], 0, 0), (&[], 0, 0), (&[40.0, 40.0], 1, 1), (&[60.0], 1, 0)];
    for (heights, against_full, against_redacted) in cases {
        with_pins_raised(&bench, "new.step", heights);
        let status =
            |baseline| bench.attempt(&format!("grade new.step --task practice --baseline {baseline}")).status.code();
        assert_eq!(
            [status("full.json"), status("redacted.json")],
            [against_full, against_redacted].map(Some),
            "{heights:?}"
        );
    }
    let text = bench.attempt("grade new.step --task practice --baseline full.json").stdout;
    assert!(String::from_utf8(text).unwrap().contains("The worst position error went from 40 to 60 mm"));

    bench.run("grade known.step --task practice --baseline full.json --junit junit.xml --json next.json");
    assert!(
        bench.read("junit.xml").contains(r#"failures="0""#)
            && bench.read("junit.xml").contains("fails as in the baseline")
    );
    assert_eq!(bench.read("next.json"), bench.read("full.json"));
}

#[test]
fn a_pass_that_becomes_unverified_is_worse_and_other_terms_are_refused() {
    let bench = Bench::new();
    with_pins_raised(&bench, "right.step", &[]);
    let mut parts = winch();
    parts.iter_mut().filter(|part| part.prism.name == "drum").for_each(|drum| drum.pose.origin[0] += 35.0);
    bench.write("sunk.step", write("winch", &parts, Export::default()));
    bench.run("grade right.step --json key-free.json");
    assert_eq!(bench.attempt("grade sunk.step").status.code(), Some(3));
    assert_eq!(bench.attempt("grade sunk.step --baseline key-free.json").status.code(), Some(1));
    assert!(bench.refusal("grade right.step --task practice --baseline key-free.json").contains("another answer key"));
    assert!(bench.refusal("grade right.step --baseline right.step").contains("must be a JSON report"));
}
