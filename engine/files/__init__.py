"""Recipe files: reading their YAML and validating them."""
