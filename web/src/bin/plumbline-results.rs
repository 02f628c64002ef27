//! The results pages.

fn main() {
    plumbline_site::results_page();
}
