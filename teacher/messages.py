"""What `pbrain-wuzi teach` writes to the network's process. docs/teacher.md gives the messages."""

import struct

HEADER = struct.Struct("=4I")
"""A request's games, positions, words of questions and words of samples."""
WORD_BYTES = 4
