"""Open, upgrade, sync and export a warehouse."""
