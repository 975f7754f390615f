"""Recognise a file by its content and turn it into raw rows. Imported as `warehouse.loaders`."""
