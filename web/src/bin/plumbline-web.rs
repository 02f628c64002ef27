//! The first page.

fn main() {
    plumbline_site::grading_page();
}
