"""Tables of no known format."""
