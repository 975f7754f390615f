"""From requests to checked, rewritten files."""
