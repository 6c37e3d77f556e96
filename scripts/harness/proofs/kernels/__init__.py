"""Proves the block ciphers, and the assembly that fuses a mode with them."""
