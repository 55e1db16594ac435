"""The parts of a brief: statements, findings, prices and texts."""
