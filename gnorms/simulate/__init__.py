"""Corpora with a known truth."""
