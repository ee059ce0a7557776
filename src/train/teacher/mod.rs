//! A large network that labels games for the small one to learn from.
