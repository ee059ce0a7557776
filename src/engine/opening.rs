//! Balanced openings.
