"""Hustings beside other tools, on the same speeches and cores."""
