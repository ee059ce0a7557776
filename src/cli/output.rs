//! Where a subcommand writes its result.
