"""Writes the parts of the Python package that follow from the headers."""
