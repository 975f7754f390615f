"""Copies and pages for other tools: the BI copy, Parquet, Spark and the report."""
