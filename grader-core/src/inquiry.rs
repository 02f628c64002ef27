//! The questions about an object that only an eye can answer. The core has no eye: it asks whoever the caller brings,
//! and keeps the answers, with which a later grade needs nobody and gives the same report.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

use plumbline_report::answers::Answers;
use plumbline_report::number::round;
use plumbline_report::to_json;

use crate::error::Error;
use crate::input::{File, Input, from_yaml, sha256};
use crate::view::render::Image;

/// The columns and rows of each picture that an [`Eye`] is shown.
pub const PICTURE_SIDE: usize = 224;

/// A vision model.
pub trait Eye: Sync {
    /// For each text, the log-odds that it is the picture's caption.
    ///
    /// # Errors
    /// When the model cannot run.
    fn logits(&self, picture: &Image, texts: &[&str]) -> Result<Vec<f32>, String>;
}

/// A model that can reason about pictures. It is given no text of the submission's.
pub trait Judge: Sync {
    /// What reports call it.
    fn name(&self) -> &str;

    /// The numbers of the groups that make up each part. A part that it is unsure of is left out.
    ///
    /// # Errors
    /// When there is no usable reply.
    fn find_parts(&self, lineup: &Lineup) -> Result<BTreeMap<String, Vec<usize>>, String>;

    /// Answers questions, each given with its id, about pictures of what should be `subject`.
    ///
    /// # Errors
    /// When there is no usable reply.
    fn answer(&self, subject: &str, questions: &[[&str; 2]], pictures: &[Image]) -> Result<Replies, String>;
}

/// Yes, no or cannot tell, by the id of the check that asks.
pub type Replies = BTreeMap<String, Option<bool>>;

/// An object cut into groups of pieces, numbered from 1, for a judge to name.
#[derive(Debug)]
pub struct Lineup<'a> {
    /// What the object should be.
    pub subject: &'a str,
    /// The name of each part to find, with a description.
    pub parts: Vec<(&'a str, String)>,
    /// A line of measurements for each group.
    pub groups: Vec<String>,
    /// The whole object, and then sheets that show each group beside its number.
    pub pictures: Vec<Image>,
}

/// Who can be asked about one object, and what has been answered.
#[derive(Default)]
pub struct Inquiry<'a> {
    eye: Option<&'a dyn Eye>,
    judge: Option<&'a dyn Judge>,
    stored: Answers,
    /// Those that this grade rests on, whether stored or new.
    used: Mutex<Answers>,
    /// Why an eye or a judge gave no answer.
    failure: Mutex<Option<String>>,
}

impl fmt::Debug for Inquiry<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Inquiry").field("used", &self.used).finish_non_exhaustive()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> Inquiry<'a> {
    /// One that starts from an answers file.
    ///
    /// # Errors
    /// When it is no such file.
    pub fn from_answers(input: Input) -> Result<Self, Error> {
        let file = File::open(input)?;
        let stored: Answers = from_yaml(&file)?;
        if stored.schema != Answers::SCHEMA {
            return Err(file.error(format!("its schema is {:?}, not {:?}", stored.schema, Answers::SCHEMA)));
        }
        Ok(Self { stored, ..Self::default() })
    }

    /// The same, asking these for whatever is not stored. What another judge said is dropped.
    pub fn asking(mut self, eye: Option<&'a dyn Eye>, judge: Option<&'a dyn Judge>) -> Self {
        if let Some(name) = judge.map(Judge::name).filter(|&name| self.stored.judge.as_deref() != Some(name)) {
            self = self.without_judge();
            self.stored.judge = Some(name.to_owned());
        }
        Self { eye, judge, ..self }
    }

    /// The same, with a person's answers to some questions.
    pub fn with_replies(mut self, replies: Replies) -> Self {
        if !replies.is_empty() {
            self.stored.judge = Some("a person".to_owned());
            self.stored.questions.extend(replies);
        }
        self
    }

    /// The same, without what any judge or person said.
    pub fn without_judge(self) -> Self {
        let Answers { schema, asset_sha256, sight, .. } = self.stored;
        Self { stored: Answers { schema, asset_sha256, sight, ..Answers::default() }, ..self }
    }

    /// The answers file for the grade that was made, if anything was answered.
    ///
    /// # Errors
    /// When an eye or a judge failed to answer. That is no fault of the submission's, and the grade is void.
    pub fn finish(self) -> Result<Option<String>, String> {
        let failure = lock(&self.failure).take();
        failure.map_or(Ok(self.answers()), Err)
    }

    pub(crate) fn answers(&self) -> Option<String> {
        let used = lock(&self.used);
        (!used.is_empty() || used.judge.is_some()).then(|| to_json(&*used))
    }

    /// Starts on a submission, unless the stored answers are about another.
    pub(crate) fn open(&self, submission: &File) -> Result<(), Error> {
        let asset_sha256 = sha256(&submission.content);
        if !self.stored.schema.is_empty() && !self.stored.asset_sha256.eq_ignore_ascii_case(&asset_sha256) {
            return Err(submission.error(format!("the answers are stale: its SHA-256 is {asset_sha256}")));
        }
        let (schema, judge) = (Answers::SCHEMA.to_owned(), self.stored.judge.clone());
        *lock(&self.used) = Answers { schema, asset_sha256, judge, ..Answers::default() };
        Ok(())
    }

    pub(crate) fn judge_name(&self) -> Option<String> {
        self.stored.judge.clone()
    }

    fn attempt<T>(&self, ask: impl FnOnce() -> Result<T, String>) -> Option<T> {
        if lock(&self.failure).is_some() {
            return None;
        }
        ask().map_err(|cause| *lock(&self.failure) = Some(cause)).ok()
    }

    /// Whether there is a vision model, or what one said.
    pub(crate) fn has_sight(&self) -> bool {
        self.eye.is_some() || !self.stored.sight.is_empty()
    }

    /// The logit of each text for a picture, which is drawn only if the eye has to see it.
    pub(crate) fn logits(&self, picture: &str, texts: &[&str], draw: impl FnOnce() -> Image) -> Option<Vec<f64>> {
        let recall = |answers: &Answers| {
            texts.iter().map(|&text| answers.sight.get(picture)?.get(text).copied()).collect::<Option<Vec<f64>>>()
        };
        let known = recall(&self.stored).or_else(|| recall(&lock(&self.used)));
        let logits = known.or_else(|| {
            let eye = self.eye?;
            let exact = self.attempt(|| eye.logits(&draw(), texts))?;
            Some(exact.into_iter().map(|logit| round(f64::from(logit), 1)).collect())
        })?;
        let answered = texts.iter().map(|&text| text.to_owned()).zip(logits.iter().copied());
        lock(&self.used).sight.entry(picture.to_owned()).or_default().extend(answered);
        Some(logits)
    }

    /// The judge's selectors for some parts, if there is a judge or one was asked before.
    pub(crate) fn parts(
        &self,
        names: &[&str],
        ask: impl FnOnce(&dyn Judge) -> Result<BTreeMap<String, Vec<String>>, String>,
    ) -> Option<Vec<Option<Vec<String>>>> {
        let known: Option<Vec<_>> = names.iter().map(|&name| self.stored.parts.get(name).cloned()).collect();
        let found = known.or_else(|| {
            let judge = self.judge?;
            let mut found = self.attempt(|| ask(judge))?;
            Some(names.iter().map(|&name| found.remove(name)).collect())
        })?;
        lock(&self.used).parts.extend(names.iter().map(|&name| name.to_owned()).zip(found.clone()));
        Some(found)
    }

    /// The answers to some questions, each given with its id. The judge is asked only those that nobody has been.
    pub(crate) fn replies(&self, subject: &str, questions: &[[&str; 2]], draw: impl FnOnce() -> Vec<Image>) -> Replies {
        let stored = |[id, _]: &[&str; 2]| Some(((*id).to_owned(), *self.stored.questions.get(*id)?));
        let mut replies: Replies = questions.iter().filter_map(stored).collect();
        let fresh: Vec<_> = questions.iter().copied().filter(|[id, _]| !replies.contains_key(*id)).collect();
        if let Some(judge) = self.judge.filter(|_| !fresh.is_empty())
            && let Some(given) = self.attempt(|| judge.answer(subject, &fresh, &draw()))
        {
            replies.extend(fresh.iter().map(|&[id, _]| (id.to_owned(), given.get(id).copied().flatten())));
        }
        lock(&self.used).questions.extend(replies.clone());
        replies
    }
}
