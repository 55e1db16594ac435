"""A financial statement as it was printed: a tree of lines that adds up, and the metrics that its lines make."""
