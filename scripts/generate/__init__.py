"""Scripts that print generated source files."""
