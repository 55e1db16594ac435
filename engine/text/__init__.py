"""Text from outside, read one way: encodings, printable text, amounts and dates. It imports no other part."""
