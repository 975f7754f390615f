"""PyPTO dumps."""

_TABLES = ("static_topo", "dyn_stitch_edges", "slot_mapping", "slot_cell_table", "dyn_slot_access")
DUMP_FILES = ("dyn_topo.txt", *(f"dep_verify_dump/{name}.csv" for name in _TABLES))
