//! All that a check of building sense is given.

use super::access::Access;
use super::matching::Counterparts;
use super::survey::Survey;

pub(super) struct Case<'a> {
    pub survey: &'a Survey<'a>,
    pub access: &'a Access,
    /// These checks need no reference, but some can use one.
    pub key: Option<&'a Counterparts<'a>>,
}
