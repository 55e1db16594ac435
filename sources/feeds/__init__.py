"""News headlines and research papers."""
