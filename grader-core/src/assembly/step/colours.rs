//! The colours that a file gives to its solids.

use rustc_hash::FxHashMap;

use super::index::Index;
use super::kind::Kind;
use super::record::{Read, Record};

/// How many records of one style are searched. A real chain has seven.
const MAX_STYLE_RECORDS: usize = 64;

/// The styles of a file, by the item that each applies to. A broken style is no colour, and never an error.
pub(super) struct Colours<'a> {
    index: &'a Index<'a>,
    styles: FxHashMap<u64, Record<'a>>,
}

impl<'a> Colours<'a> {
    pub fn new(index: &'a Index<'a>) -> Self {
        let styled = index
            .listed
            .iter()
            .filter_map(|&id| index.record(id).ok())
            .filter(|record| record.kind == Kind::StyledItem);
        let entry = |mut record: Record<'a>| {
            let styles = *record.skip(1).ok()?;
            Some((record.skip(1).ok()?.reference().ok()?, styles))
        };
        Self { index, styles: styled.filter_map(entry).collect() }
    }

    /// The surface colour of the first of these items that has one.
    pub fn of(&self, items: impl IntoIterator<Item = u64>) -> Option<[u8; 3]> {
        if self.styles.is_empty() {
            return None;
        }
        items.into_iter().find_map(|item| self.search(*self.styles.get(&item)?).ok()?)
    }

    fn search(&self, mut styles: Record) -> Read<Option<[u8; 3]>> {
        let mut pending = styles.list(Record::reference)?;
        for _ in 0..MAX_STYLE_RECORDS {
            let Some(id) = pending.pop() else { break };
            let mut record = self.index.record(id)?;
            match record.kind {
                Kind::Rgb => {
                    let channels = [record.skip(1)?.real()?, record.real()?, record.real()?];
                    return Ok(Some(channels.map(|channel| (channel * 255.0).round() as u8)));
                }
                Kind::NamedColour => {
                    let name = record.text()?.to_ascii_lowercase();
                    let bits = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"]
                        .iter()
                        .position(|known| *known == name);
                    return Ok(bits.map(|bits| [0, 1, 2].map(|bit| (bits >> bit & 1) as u8 * 255)));
                }
                Kind::Style => {
                    while !record.at_end() {
                        if record.at_list() {
                            pending.extend(record.list(Record::optional_reference)?.into_iter().flatten());
                        } else {
                            pending.extend(record.optional_reference()?);
                        }
                    }
                }
                _ => {}
            }
        }
        Ok(None)
    }
}
