//! Who is asked what only an eye can tell of an object: the vision model, and a judge if the user names one.

use std::path::PathBuf;

use anyhow::Result;
use plumbline_core::inquiry::{Eye, Inquiry, Judge};

use crate::files::Loaded;
use crate::judge::ChatJudge;
use crate::sight::LocalEye;

#[derive(clap::Args, Clone, Default)]
pub struct SightOption {
    /// A folder with the vision model's files, instead of the one that `setup` filled; or `off`
    #[arg(long, env = "PLUMBLINE_SIGHT", value_name = "DIR|off")]
    sight: Option<PathBuf>,
}

#[derive(clap::Args, Clone, Default)]
pub struct EyeOptions {
    #[command(flatten)]
    sight: SightOption,
    /// A model that is sent pictures of an object, to find its unnamed parts and answer its task's questions
    #[arg(long, value_name = "MODEL")]
    judge: Option<String>,
    /// The judge's OpenAI-compatible server, with its key in THREEJSBENCH_ENDPOINT_KEY [default: OpenRouter, with
    /// OPENROUTER_API_KEY]
    #[arg(long, value_name = "URL", requires = "judge")]
    base_url: Option<String>,
}

impl From<SightOption> for EyeOptions {
    fn from(sight: SightOption) -> Self {
        Self { sight, ..Self::default() }
    }
}

pub struct Eyes {
    eye: Option<LocalEye>,
    judge: Option<ChatJudge>,
}

impl Eyes {
    pub fn new(options: &EyeOptions) -> Result<Self> {
        // Commands that have no such option honour the variable too.
        let named = options.sight.sight.clone().or_else(|| std::env::var_os("PLUMBLINE_SIGHT").map(PathBuf::from));
        let judge = options.judge.as_ref().map(|model| ChatJudge::new(model, options.base_url.as_deref()));
        Ok(Self { eye: LocalEye::find(named.as_deref()), judge: judge.transpose()? })
    }

    pub fn judge_name(&self) -> Option<&str> {
        self.judge.as_ref().map(Judge::name)
    }

    pub fn has_sight(&self) -> bool {
        self.eye.is_some()
    }

    /// An inquiry into one object, which asks only what an answers file leaves open.
    pub fn inquiry(&self, answers: Option<&Loaded>) -> Result<Inquiry<'_>> {
        let stored = answers.map(|file| Inquiry::from_answers(file.input())).transpose()?.unwrap_or_default();
        Ok(stored.asking(self.eye.as_ref().map(|it| it as &dyn Eye), self.judge.as_ref().map(|it| it as &dyn Judge)))
    }
}
