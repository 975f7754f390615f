"""Benchmark results."""
