"""What the text of one cell says by itself: a label, a period, or a scale and currency."""
