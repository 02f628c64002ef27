//! Whether OpenRouter served the model and the provider that were asked for, which it spells otherwise in a response.

/// The providers whose name does not follow from their slug, both as [`plain`] gives them.
const PROVIDER_NAMES: [(&str, &str); 3] =
    [("googlevertex", "google"), ("wandb", "weightsbiases"), ("nebius", "nebiusaistudio")];

/// `asked` is a name, or a slug that may end in an endpoint such as `/turbo`. A response has the name alone.
pub fn is_provider(asked: &str, served: &str) -> bool {
    let asked = plain(asked.split('/').next().unwrap_or(asked));
    let served = plain(served.split('/').next().unwrap_or(served));
    asked == served || served == format!("{asked}ai") || PROVIDER_NAMES.contains(&(&asked, &served))
}

/// An id may be served under its dated name, whose words may be in another order: `anthropic/claude-sonnet-4.5` is
/// `anthropic/claude-4.5-sonnet-20250929`. A suffix such as `:nitro` only steers the routing.
pub fn is_model(asked: &str, served: &str) -> bool {
    let [asked, served] = [asked, served].map(|id| id.split(':').next().unwrap_or(id));
    let words = |id| {
        let mut words: Vec<&str> = str::split(id, ['/', '-']).collect();
        words.sort_unstable();
        words
    };
    asked == served || undated(served).any(|stem| words(stem) == words(asked))
}

/// What an id is without its date, for each form of date that it may end in.
fn undated(id: &str) -> impl Iterator<Item = &str> {
    ["-0000-00-00", "-00000000", "-00-0000", "-00-00", "-0000"].into_iter().filter_map(|form| {
        let (stem, end) = id.split_at_checked(id.len().checked_sub(form.len())?)?;
        (end.replace(|letter: char| letter.is_ascii_digit(), "0") == form).then_some(stem)
    })
}

fn plain(name: &str) -> String {
    name.to_lowercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_provider_is_known_by_slug_or_name() {
        let same = [("google-vertex/europe", "Google"), ("deepinfra/turbo", "DeepInfra"), ("Z.AI", "Z.AI")];
        assert!(same.iter().all(|(asked, served)| is_provider(asked, served)));
        let others = [("google-ai-studio", "Google"), ("google-vertex", "Google AI Studio"), ("deepinfra", "DeepSeek")];
        assert!(!others.iter().any(|(asked, served)| is_provider(asked, served)));
    }

    #[test]
    fn a_date_may_be_added_to_a_model_and_nothing_else() {
        let same = [
            ("openai/gpt-5", "openai/gpt-5-2025-08-07"),
            ("anthropic/claude-sonnet-4.5", "anthropic/claude-4.5-sonnet-20250929"),
            ("a/b:nitro", "a/b"),
        ];
        assert!(same.iter().all(|(asked, served)| is_model(asked, served)));
        let others = [("a/b", "a/b-mini-2025-08-07"), ("a/b-2024-05-13", "a/b-2024-08-06"), ("a/b-4", "a/b-4-1")];
        assert!(!others.iter().any(|(asked, served)| is_model(asked, served)));
    }
}
