//! Questions asked of a scene, one to a file. Lanes choose among them and word the answers.

pub(crate) mod floating;
