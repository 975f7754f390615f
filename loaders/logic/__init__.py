"""Tensile logic files."""
