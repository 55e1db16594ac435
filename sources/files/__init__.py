"""A user's file before its meaning is known: bytes, archive members and grids of cells."""
