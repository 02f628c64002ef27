//! Takes a scene or a placement list out of a model's reply: out of its prose, its reasoning and its fences.
//!
//! The document itself is never repaired. A Three.js module is never touched, because 3JSBench grades a reply verbatim.

use std::ops::Range;

use serde::de::IgnoredAny;

use super::file::{File, Input};
use super::format::{Format, is_placement_list};
use crate::error::Error;

/// The tags round a model's reasoning, in which a document is only a draft.
const REASONING: [(&str, &str); 3] =
    [("<think>", "</think>"), ("<thinking>", "</thinking>"), ("<reasoning>", "</reasoning>")];

/// The scenes and placement lists that a reply gives as its answer, in order. A bare document gives itself.
pub fn documents_in(reply: &str) -> Vec<&str> {
    let whole = reply.trim();
    if whole.starts_with('{') && whole.ends_with('}') {
        return Vec::from_iter(is_document(whole).then_some(reply));
    }
    let answer = outside_reasoning(reply);
    let searches: [fn(&str) -> Vec<&str>; 3] = [fenced_blocks, yaml_passage, json_values];
    let found = |search: fn(&str) -> Vec<&str>| -> Vec<&str> {
        answer.iter().flat_map(|passage| search(passage)).filter(|text| is_document(text)).collect()
    };
    searches.into_iter().map(found).find(|documents| !documents.is_empty()).unwrap_or_default()
}

impl<'a> File<'a> {
    /// Opens work that may have been saved as a model replied it. Its lines keep their numbers.
    pub fn open_submission(input: Input<'a>) -> Result<Self, Error> {
        let file = Self::open(input)?;
        if Format::by_signature(&file).is_some() {
            return Ok(file);
        }
        let reply = file.text();
        let mut documents = documents_in(&reply);
        documents.dedup_by_key(|document| document.trim());
        match documents[..] {
            [document] if document.trim() != reply.trim() => {
                let start = document.as_ptr().addr() - reply.as_ptr().addr();
                let content = "\n".repeat(reply[..start].matches('\n').count()) + document;
                Ok(Self::new(input, content.into_bytes().into()))
            }
            [] | [_] => Ok(file),
            _ => Err(file.error(format!("it holds {} different documents; keep only the answer", documents.len()))),
        }
    }
}

fn is_document(text: &str) -> bool {
    // A tool's result holds its scene as a string, with the quotes escaped.
    let has_nodes = || text.contains("\"nodes\"") || text.contains("\"nodes\\");
    (text.trim_start().starts_with(['{', '[']) && has_nodes()) || is_placement_list(text)
}

/// Each line with its ending, and where it lies.
fn lines(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    text.split_inclusive('\n').scan(0, |end, line| {
        *end += line.len();
        Some((*end - line.len()..*end, line))
    })
}

/// A tag counts at the edge of a line, where no string of a JSON document can have it.
fn outside_reasoning(reply: &str) -> Vec<&str> {
    let (mut passages, mut start) = (Vec::new(), 0);
    for (place, line) in lines(reply) {
        for (open, close) in REASONING.into_iter().filter(|_| line.contains('<')) {
            if place.start >= start && line.trim_start().starts_with(open) {
                passages.push(&reply[start..place.start]);
                start = reply[place.start..].find(close).map_or(reply.len(), |at| place.start + at + close.len());
            } else if place.start >= start && (line.trim().starts_with(close) || line.trim().ends_with(close)) {
                // Some chat templates put the opening tag in the prompt.
                start = place.start + line.find(close).unwrap_or_default() + close.len();
            }
        }
    }
    passages.push(&reply[start..]);
    passages
}

/// The contents of fenced code blocks, as CommonMark has them, at any indentation. An open one runs to the end.
fn fenced_blocks(text: &str) -> Vec<&str> {
    let (mut blocks, mut open) = (Vec::new(), None::<(&str, usize)>);
    for (place, line) in lines(text) {
        match open {
            // Models also close a block at the end of its last line.
            Some((fence, start)) if line.trim_end().ends_with(fence) => {
                blocks.push(text[start..place.end].trim_end().trim_end_matches(['`', '~']));
                open = None;
            }
            Some(_) => {}
            None => open = opening_fence(line.trim()).map(|fence| (fence, place.end)),
        }
    }
    blocks.extend(open.map(|(_, start)| &text[start..]));
    blocks
}

fn opening_fence(line: &str) -> Option<&str> {
    let language = line.trim_start_matches(['`', '~']);
    let fence = &line[..line.len() - language.len()];
    (fence.len() >= 3 && !language.contains(['`', '"'])).then_some(fence)
}

/// The lines round a top-level `instances:` that can be YAML. None if that would leave an instance behind.
fn yaml_passage(text: &str) -> Vec<&str> {
    let is_key = |line: &str| {
        let is_name = |key: &str| key.chars().all(|letter| letter.is_ascii_lowercase() || letter == '_');
        line.split_once(':').is_some_and(|(key, _)| is_name(key))
    };
    let is_yaml = |line: &str| {
        is_key(line) || line.starts_with(|first: char| first.is_whitespace() || "-#[]{}\"'".contains(first))
    };
    let lines: Vec<_> = lines(text).collect();
    let passage = |run: &[(Range<usize>, &str)]| {
        run.iter().find(|(_, line)| line.starts_with("instances:"))?;
        Some(run.iter().find(|(_, line)| is_key(line))?.0.start..run.last()?.0.end)
    };
    let passages: Vec<_> =
        lines.split(|(_, line)| !is_yaml(line) || line.trim_end() == "---").filter_map(passage).collect();
    let count = |text: &str| text.matches("source_path:").count() + text.matches("component_id:").count();
    let passages: Vec<_> = passages.into_iter().map(|place| &text[place]).collect();
    if passages.iter().map(|passage| count(passage)).sum::<usize>() == count(text) { passages } else { Vec::new() }
}

/// The outermost JSON objects and arrays. The search goes on from where one breaks off, so it reads the text once.
fn json_values(text: &str) -> Vec<&str> {
    let (mut values, mut rest) = (Vec::new(), text);
    while let Some(start) = rest.find(['{', '[']) {
        rest = &rest[start..];
        let mut stream = serde_json::Deserializer::from_str(rest).into_iter::<IgnoredAny>();
        let length = match stream.next() {
            Some(Err(error)) => {
                let line = lines(rest).nth(error.line() - 1).map_or(rest.len(), |(place, _)| place.start);
                let length = rest.ceil_char_boundary((line + error.column()).saturating_sub(1).max(1));
                if is_document(&rest[..length]) {
                    // Its reader will say where it is broken.
                    values.push(rest);
                    break;
                }
                length
            }
            _ => {
                values.push(&rest[..stream.byte_offset()]);
                stream.byte_offset()
            }
        };
        rest = &rest[length..];
    }
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCENE: &str = "{\"nodes\": {\n\"w\": {\"name\": \"``` </think> {\"}\n}}";
    const LIST: &str = "schema_version: assembly_spec.v0.1\ninstances:\n- id: a\n\n  source_path: a.step";

    fn opened(name: &str, reply: &str) -> Result<String, Error> {
        Ok(File::open_submission(Input { name, bytes: reply.as_bytes() })?.text().into_owned())
    }

    #[test]
    fn a_document_comes_out_of_any_reply_whole() {
        let replies = [
            "DOC",
            "Here it is:\n```json\nDOC\n```\nNote: all {sizes} are in [mm].",
            "~~~~ yaml title=x\r\nDOC\r\n~~~~\r\n",
            "```\nDOC```",
            "```\nDOC",
            "Sure [1], é {so}:\n\n- one point\n\nDOC\n\nThat is all.",
            "Done.\n---\nDOC\n---\nAsk me for more.",
            "<think>\n```\nDRAFT\n```\n</think>\n\nDOC",
            "<thinking>DRAFT</thinking>DOC",
            "DRAFT\n</think>\n```\nDOC\n```",
            "```sh\nls\n```\n```\nDOC\n```\nAgain:\n```\nDOC\n```",
        ];
        for document in [SCENE, LIST] {
            for reply in replies {
                let reply =
                    reply.replace("DOC", document).replace("DRAFT", &document.replace("a.", "b.").replace('w', "v"));
                assert_eq!(opened("reply", &reply).unwrap().trim(), document, "{reply}");
            }
        }
        assert_eq!(documents_in(&format!("See ```json {SCENE}``` there.")), [SCENE]);
    }

    #[test]
    fn nothing_is_guessed_repaired_or_taken_from_a_module() {
        let two = format!("```\n{LIST}\n```\nOr:\n```\n{SCENE}\n```");
        assert!(opened("reply", &two).unwrap_err().cause.contains("2 different documents"));
        assert_eq!(opened("asset.ts", &two).unwrap(), two);
        let interrupted = format!("{LIST}\nAnd then\n- id: b\n  source_path: b.step");
        assert_eq!(opened("list.yaml", &interrupted).unwrap(), interrupted);
        assert_eq!(documents_in(&format!("<think>\n{SCENE}")), [""; 0]);
        assert_eq!(opened("reply", "One\ntwo: {\"nodes\": {\"a\": {},, }}").unwrap(), "\n{\"nodes\": {\"a\": {},, }}");
    }
}
