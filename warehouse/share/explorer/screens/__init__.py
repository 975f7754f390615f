"""One module for each page. Each has `show(reader, filters)`."""
