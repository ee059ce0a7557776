//! RenLib's formats: the `.lib` library, the binary `.pos` and the `.bdt` list. All are for 15x15.

mod bdt;
mod code_page;
mod layout;
mod pos;
mod read;
mod write;

pub(super) use bdt::{parse as parse_bdt, split as split_bdt};
pub(super) use pos::parse as parse_pos;
pub(super) use read::parse as parse_library;
pub(super) use write::LibraryWriter;
