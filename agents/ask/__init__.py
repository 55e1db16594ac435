"""Answering one question with figures."""
