//! Writing files without loss: none is left half written, and none of another kind is overwritten.

mod kind;
#[cfg(feature = "tools")]
mod whole;

pub use kind::{FileKind, MATCH_FILES};
#[cfg(feature = "tools")]
pub use whole::{check_replaceable, read_if_present, replace, resolve};
