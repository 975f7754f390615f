"""AITER's tuned and untuned tables, and the misses that its servers log."""
