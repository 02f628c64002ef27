//! The printed forms of a report. Text from users' files stays text in each of them.

mod board;
mod data_url;
mod html;
mod junit;
mod markdown;
mod text;
mod wording;

use std::str::FromStr;

pub use board::{board_csv, board_markdown, board_text};
pub use data_url::{data_url, png_url};
pub use html::{Pictures, report_html};
pub use text::inspection_text;

use crate::Report;

/// A form that a report can take.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// For a terminal, with ANSI colours that the caller may strip.
    Text,
    /// For programs.
    Json,
    /// For pull requests and job summaries.
    Markdown,
    /// For CI systems.
    Junit,
    /// One file to open in a browser. The core adds pictures, which a report alone cannot give.
    Html,
}

impl Format {
    /// Every format with its name.
    pub const ALL: &[(&str, Self)] = &[
        ("text", Self::Text),
        ("json", Self::Json),
        ("markdown", Self::Markdown),
        ("junit", Self::Junit),
        ("html", Self::Html),
    ];

    /// Writes a report in this form.
    pub fn render(self, report: &Report) -> String {
        match self {
            Self::Text => text::report_text(report),
            Self::Json => crate::to_json(report),
            Self::Markdown => markdown::report_markdown(report),
            Self::Junit => junit::report_junit(report),
            Self::Html => report_html(report, &Pictures::default()),
        }
    }
}

impl FromStr for Format {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = Self::ALL.iter().find(|(known, _)| *known == name);
        known.map(|&(_, format)| format).ok_or_else(|| format!("there is no format called {name:?}"))
    }
}
