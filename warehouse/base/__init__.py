"""Errors, progress, limits, paths and atomic writes."""
