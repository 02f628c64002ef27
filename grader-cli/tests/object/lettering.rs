//! The `text` check on modelled, textured and drawn lettering.

use plumbline_report::Verdict::{self, Fail, Pass, Unverified};

use crate::{check, grade_with, module};

/// "SHOP" in a bold font of 6 by 7 that is not among the templates, as `cells` of column and row.
const SHOP: &str = "const rows = [
    ' ####   ##  ##   ####   ##### ', '##  ##  ##  ##  ##  ##  ##  ##', '##      ##  ##  ##  ##  ##  ##',
    ' ####   ######  ##  ##  ##### ', '    ##  ##  ##  ##  ##  ##    ', '##  ##  ##  ##  ##  ##  ##    ',
    ' ####   ##  ##   ####   ##    '];
    const cells = rows.flatMap((row, y) => [...row].flatMap((cell, x) => (cell === '#' ? [[x, y]] : [])));
    box('stand', [4, 2, 0.2], [0, 1, -0.1], { color: 0x203040 });";

fn verdict(body: &str, reads: &str) -> Verdict {
    let report =
        grade_with(&module(&format!("{SHOP} {body}")), &format!("it: {{text: thing, on: stand, from: front{reads}}}"));
    assert_eq!(check(&report, "loads").verdict, Pass, "{:?}", report.findings);
    println!("{}", check(&report, "it").summary);
    check(&report, "it").verdict
}

/// Cubes or dots of a size, with the signs of x and y.
fn modelled(size: f64, [x, y]: [i32; 2], look: &str) -> String {
    format!(
        "for (const [x, y] of cells) box('thing', [{size}, {size}, 0.05], [{x} * (x - 15) / 10, 1 + {y} * (3 - y) / 10, 0.025], {{{look}}});"
    )
}

#[test]
fn modelled_letters_are_read_the_right_way_round() {
    for reads in [", reads: SHOP", ""] {
        assert_eq!(verdict(&modelled(0.1, [1, 1], ""), reads), Pass);
        assert_eq!(verdict(&modelled(0.07, [1, 1], ""), reads), Pass);
        assert_eq!(verdict(&modelled(0.1, [-1, 1], ""), reads), Fail);
        assert_eq!(verdict(&modelled(0.1, [-1, -1], ""), reads), Fail);
    }
}

#[test]
fn other_words_blank_blocks_and_hidden_letters_do_not_pass() {
    assert_eq!(verdict(&modelled(0.1, [1, 1], ""), ", reads: STOP"), Unverified);
    assert_eq!(verdict(&modelled(0.1, [1, 1], "color: 0x203040"), ", reads: SHOP"), Unverified);
    assert_eq!(verdict("for (const x of [-1, 0, 1]) box('thing', [0.5, 0.7, 0.05], [x, 1, 0.025]);", ""), Fail);
    assert_eq!(
        verdict(&(modelled(0.1, [1, 1], "") + "box('', [1, 1, 0.1], [1, 1, 0.3]);"), ", reads: SHOP"),
        Unverified
    );
}

#[test]
fn plain_letters_in_another_order_or_with_one_left_out_fail() {
    for wanted in ["SOHP", "SHOAP"] {
        assert_eq!(verdict(&modelled(0.1, [1, 1], ""), &format!(", reads: {wanted}")), Fail, "{wanted}");
    }
}

#[test]
fn one_mirrored_letter_fails() {
    let mirrored = "for (const cell of cells) if (cell[0] >= 24) cell[0] = 53 - cell[0];";
    assert_eq!(verdict(&(mirrored.to_owned() + &modelled(0.1, [1, 1], "")), ", reads: SHOP"), Fail);
}

#[test]
fn letters_in_a_data_texture_are_read() {
    let textured = |row: &str| {
        format!(
            "const texels = new Uint8Array(40 * 11 * 4).fill(255);
            for (const [x, y] of cells) texels.fill(0, 4 * (40 * ({row}) + x + 5), 4 * (40 * ({row}) + x + 5) + 3);
            const map = Object.assign(new THREE.DataTexture(texels, 40, 11), {{ needsUpdate: true }});
            add('thing', new THREE.PlaneGeometry(3.6, 1).translate(0, 1, 0.01), {{ map }});"
        )
    };
    assert_eq!(verdict(&textured("8 - y"), ", reads: SHOP"), Pass);
    assert_eq!(verdict(&textured("2 + y"), ", reads: SHOP"), Fail);
}

#[test]
fn strings_on_a_canvas_are_followed_onto_the_object() {
    let drawn = |after: &str| {
        let body = format!(
            "const canvas = document.createElement('canvas'), pen = canvas.getContext('2d');
            pen.fillRect(0, 0, 300, 150);
            Object.assign(pen, {{ fillStyle: 'gold', font: 'bold 60px serif', textAlign: 'center' }});
            pen.fillText('Shop', 150, 100);
            const map = new THREE.CanvasTexture(canvas), face = add('', new THREE.PlaneGeometry(2, 1), {{ map }});
            face.position.set(0, 1, 0.01);
            {after}"
        );
        [", reads: SHOP", ", reads: STOP"].map(|reads| verdict(&body, reads))
    };
    assert_eq!(drawn(""), [Pass, Fail]);
    assert_eq!(drawn("face.scale.x = -1;")[0], Fail);
    assert_eq!(drawn("face.rotation.z = PI;")[0], Fail);
    assert_eq!(drawn("face.position.set(2.01, 1, 0); face.rotation.y = PI / 2;")[0], Fail);
    assert_eq!(drawn("pen.fillRect(0, 0, 300, 150);")[0], Unverified);
    assert_eq!(drawn("map.repeat.x = 0.1;")[0], Unverified);
    assert_eq!(drawn("box('', [3, 1.8, 0.05], [0, 1, 0.1]);")[0], Unverified);
}
