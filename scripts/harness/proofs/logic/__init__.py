"""Unknown bits, as gates and as decision diagrams."""
