"""One module or folder for each command. None imports another."""
