//! A file gives the same solids however it was saved.

use std::io::Write;

use plumbline_tasks::practice::winch;

use crate::{inspect, step};

#[test]
fn spelling_makes_no_difference() {
    let plain = step(&winch()[..3]);
    let wrapped =
        |width: usize| plain.replace('\n', "").as_bytes().chunks(width).collect::<Vec<_>>().join(&b"\r\n"[..]);
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(plain.as_bytes()).unwrap();
    let (header, data) = plain.split_once("DATA;\n").unwrap();
    let reversed: Vec<&str> = data.lines().rev().skip(2).collect();
    let spellings = [
        format!("\u{feff}{plain}").into_bytes(),
        plain.replace('\n', "\r\n").into_bytes(),
        plain.to_lowercase().into_bytes(),
        plain.replace(",#", " , /* it's; #1=( */ #").replace("=", " = ").into_bytes(),
        plain.replace("(0.,", "(+0E0,").replace(",1.)", ",10e-1)").replace(",0.)", ",0)").into_bytes(),
        plain.replacen("#90=", "ENDSEC;\nDATA('more',(''));\n#90=", 1).into_bytes(),
        format!("{header}DATA;\n{}\nENDSEC;END-ISO-10303-21;", reversed.join("\n")).into_bytes(),
        plain.replace('#', "#42949672960").into_bytes(),
        wrapped(72),
        wrapped(7),
        gzip.finish().unwrap(),
    ];
    let measures = |bytes: &[u8]| {
        let mut solids: Vec<_> = inspect(bytes)
            .unwrap()
            .solids
            .into_iter()
            .map(|solid| (solid.name, solid.bbox, solid.volume.unwrap()))
            .collect();
        solids.sort_by(|a, b| a.0.cmp(&b.0));
        solids
    };
    for (index, spelling) in spellings.iter().enumerate() {
        assert_eq!(measures(spelling), measures(plain.as_bytes()), "spelling {index}");
    }
}
