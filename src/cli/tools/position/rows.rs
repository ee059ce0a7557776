//! `--rows`, for every subcommand that reads, names or draws points.

use crate::game::Rows;

/// The edge that rows are counted from.
#[derive(clap::Args)]
pub struct RowsArg {
    /// Where row 1 is when points are read, named and drawn: top or bottom [default: bottom for
    /// the files of RenLib, renju.net, PlayOK and the Chinese contest, and else top]
    #[arg(long, value_name = "EDGE")]
    rows: Option<Rows>,
}

impl RowsArg {
    /// The edge, unless it is left to each file's custom.
    pub fn given(&self) -> Option<Rows> {
        self.rows
    }

    /// The edge, where there is no file to take a custom from.
    pub fn or_top(&self) -> Rows {
        self.rows.unwrap_or_default()
    }
}
