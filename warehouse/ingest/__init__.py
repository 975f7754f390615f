"""Run loaders, insert their rows, and keep the bytes of files."""
