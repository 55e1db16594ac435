"""Requests to outside services: one HTTP client, its rate limit, and keeping secrets out of messages."""
