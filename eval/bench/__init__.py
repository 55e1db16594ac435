"""The benchmark: speed and memory beside other tools."""
