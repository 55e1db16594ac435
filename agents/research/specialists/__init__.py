"""The specialists, each of which gathers one kind of evidence and words what it shows."""
