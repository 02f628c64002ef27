//! Writes the STEP files of the practice assembly.

use std::path::Path;

fn main() -> std::io::Result<()> {
    plumbline_tasks::practice::files()
        .iter()
        .try_for_each(|(path, text)| std::fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join(path), text))
}
