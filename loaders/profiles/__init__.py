"""Ascend operator files and traces."""
