"""Proves the linked machine code. docs/proofs.md has the method."""
