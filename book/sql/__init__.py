"""Read-only SQL over stored figures and imported tables."""
