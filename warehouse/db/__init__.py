"""The DuckDB connection, the catalog of views, and users' SQL."""
