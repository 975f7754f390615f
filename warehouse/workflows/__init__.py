"""Commands that are built from other commands."""
