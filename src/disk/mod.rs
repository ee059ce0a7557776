//! Writing files without loss: none is left half written, and none of another kind is overwritten.

mod overwrite;
#[cfg(feature = "disk")]
mod whole;

pub use overwrite::MATCH_FILES;
#[cfg(feature = "disk")]
pub use whole::{check_replaceable, read_if_present, replace, replace_from, resolve};

pub use crate::file_kind::FileKind;
