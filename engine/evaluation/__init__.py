"""Running steps, and the result and trace that come of it."""
