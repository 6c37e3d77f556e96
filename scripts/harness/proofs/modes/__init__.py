"""Proves the modes, given that the kernels are right."""
