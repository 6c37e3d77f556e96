"""Proves the field of Curve25519."""
