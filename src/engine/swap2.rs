//! The choices of the Swap2 opening.
