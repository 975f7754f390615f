"""A SQL warehouse for GPU and NPU kernel-tuning files.

with Warehouse("tuning.duckdb") as wh:
    wh.sync("Logic/")
    wh.sql("FROM logic_sizes WHERE m = ?", [4096]).fetchall()
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)  # __init__.pyi lists the names.
