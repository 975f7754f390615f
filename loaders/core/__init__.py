"""What all loaders share: text, CSV, YAML, rows and errors."""
