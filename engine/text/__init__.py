"""Text from outside, read one way: encodings, amounts and dates."""
