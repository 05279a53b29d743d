"""Tokens and language packs."""
