"""Proves SHA-512's compression function."""
