//! The file in which a maintainer names and introduces a site.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use plumbline_report::board::{Index, Link, Run, Site};
use serde::Deserialize;

use crate::files::{self, Loaded};

/// A link with another scheme, such as `javascript:`, could be more than a link.
const SCHEMES: [&str; 3] = ["https:", "http:", "mailto:"];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    title: Option<String>,
    introduction: Option<String>,
    links: Vec<Link>,
    /// A folder with `tasks/<name>/prompt.md`, as `generate --suite` takes.
    suite: Option<PathBuf>,
}

impl Settings {
    pub fn read(path: &Path) -> Result<Self> {
        let mut settings: Self = Loaded::read(path)?.input().yaml()?;
        for Link { url, .. } in &settings.links {
            let is_plain = !url.contains(':') || SCHEMES.iter().any(|scheme| url.starts_with(scheme));
            ensure!(
                is_plain,
                "{}: the link {url:?} must be relative, or start with {}",
                path.display(),
                SCHEMES.join(" or ")
            );
        }
        settings.suite = settings.suite.map(|suite| path.with_file_name("").join(suite));
        Ok(settings)
    }

    /// What the site of some runs says. It gets only the briefs of their tasks.
    pub fn site(self, runs: &[Run], indices: &[Index]) -> Result<Site> {
        let Self { title, introduction, links, suite } = self;
        let mut site = Site { title, introduction, links, ..Site::new(runs, indices) };
        let attempted: BTreeSet<_> = runs.iter().filter_map(|run| run.terms.task.as_deref()).collect();
        for task in suite.map(|suite| files::list(&suite.join("tasks"))).transpose()?.unwrap_or_default() {
            let name = task.file_name().unwrap_or_default().to_string_lossy();
            if attempted.contains(&*name) {
                site.briefs.insert(name.into_owned(), Loaded::read(&task.join("prompt.md"))?.input().text()?);
            }
        }
        Ok(site)
    }
}
