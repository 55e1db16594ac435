"""What the YAML files say about each metric."""
