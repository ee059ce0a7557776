//! Game files and diagrams.
