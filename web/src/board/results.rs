//! All that the pages know of a site. It is fetched once and kept as long as the page is.

use std::cell::RefCell;

use futures::future::try_join3;
use leptos::prelude::*;
use plumbline_report::Lane;
use plumbline_report::board::{Board, Cohort, Index, Run, Site, in_words};
use serde::Deserialize;

use super::fetch::{self, url};
use super::page::problem;

pub const REPUBLISHED: &str = "The results have changed since this page was opened. Reload it.";

thread_local! {
    static INDICES: RefCell<Vec<&'static Index>> = const { RefCell::new(Vec::new()) };
}

pub struct Results {
    pub board: Board,
    pub site: Site,
    pub tasks: Vec<BuiltInTask>,
}

/// An entry of `tasks.json`, which `web/pages.js` writes.
#[derive(Deserialize)]
pub struct BuiltInTask {
    pub name: String,
    pub lane: Lane,
    pub title: Option<String>,
    /// As HTML. It is part of the app, and never a user's.
    pub brief: Option<String>,
    pub reference: Option<Reference>,
}

/// The addresses of a solution and of its picture.
#[derive(Deserialize)]
pub struct Reference {
    pub url: String,
    pub picture: String,
}

impl Results {
    pub async fn load() -> Result<&'static Self, String> {
        let absent = "No results have been published here. In a preview, start again with: cargo xtask serve --results";
        let (board, site) = (url("board.json"), url(Site::PATH));
        let (board, site, tasks) =
            try_join3(fetch::json(&board, absent), fetch::json(&site, absent), fetch::json("tasks.json", absent))
                .await?;
        Ok(Box::leak(Box::new(Self { board, site, tasks })))
    }

    pub async fn index(cohort: &Cohort) -> Result<&'static Index, String> {
        if let Some(known) = INDICES.with_borrow(|all| all.iter().copied().find(|index| index.cohort == cohort.id)) {
            return Ok(known);
        }
        let index: Index = fetch::json(&url(&Index::path(&cohort.id)), REPUBLISHED).await?;
        let listed = index.tasks.iter().flat_map(|task| &task.runs);
        let expected = cohort.rows.iter().map(|row| row.n + row.no_reply).sum::<usize>();
        if listed.clone().count() != expected || listed.clone().any(|entry| entry.row >= cohort.rows.len()) {
            return Err(REPUBLISHED.to_owned());
        }
        let index = &*Box::leak(Box::new(index));
        INDICES.with_borrow_mut(|all| all.push(index));
        Ok(index)
    }

    pub fn with_cohort(&'static self, id: &str, show: impl FnOnce(&'static Cohort) -> AnyView) -> AnyView {
        let cohort = self.board.tables().find(|cohort| cohort.id == id);
        cohort.map_or_else(|| problem("This site has no such board.".to_owned()), show)
    }

    pub fn title(&self) -> &str {
        self.site.title.as_deref().unwrap_or("Results")
    }

    pub fn task(&self, name: &str) -> Option<&BuiltInTask> {
        self.tasks.iter().find(|task| task.name == name)
    }

    pub fn task_title(&self, name: &str) -> String {
        self.task(name).and_then(|task| task.title.clone()).unwrap_or_else(|| in_words(name))
    }

    pub fn picture(&self, run: &str) -> String {
        url(&format!("{}/{}?{}", Run::folder(run), Run::PICTURE, self.site.edition))
    }

    /// Why none of a cohort's runs has a picture, if that is by design.
    pub fn why_no_pictures(&self, cohort: &Cohort) -> Option<&'static str> {
        if cohort.terms.imported {
            return Some(
                "There are no pictures: these figures were published without the files that the models built.",
            );
        }
        let is_held_out = self.site.showcases.get(&cohort.id).is_some_and(|showcase| showcase.held_out);
        is_held_out.then_some(
            "There are no pictures: this task's answer key is held out, and a picture of good work would give it away.",
        )
    }
}
