"""Runs p-code on values that may be unknown."""
