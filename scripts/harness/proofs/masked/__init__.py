"""Proves that the masked ciphers give the right results."""
