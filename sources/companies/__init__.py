"""Which companies there are, and which one a name or ticker means."""
