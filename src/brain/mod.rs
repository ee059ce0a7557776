//! The protocol conversation, over any reader and writer.
