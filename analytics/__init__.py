"""Everything computed from stored speeches."""
