"""Questions about a result: why it changed, what if, what it takes, and its closed form."""
