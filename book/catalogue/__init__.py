"""The recipes and metrics in force: loading, validating and describing them."""
