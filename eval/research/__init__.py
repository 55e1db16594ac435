"""The suite that scores research briefs."""
