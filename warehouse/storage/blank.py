"""Start a new warehouse as a copy of an empty one in the user's cache, because creating all views takes seconds."""

import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

import duckdb
from platformdirs import user_cache_path

from warehouse.base.atomic import replacing
from warehouse.base.errors import WarehouseError
from warehouse.base.temporary import temporary_name
from warehouse.db.database import Database
from warehouse.storage import schema

_KEPT = 8  # One for each release that was used lately.


def copy_blank(path: Path) -> None:
    """Create a missing warehouse. If that cannot be done so, the file stays missing, and the caller creates it."""
    prefix = f"{temporary_name(path.parent, 'new')}-"
    with suppress(OSError, WarehouseError), tempfile.TemporaryDirectory(dir=path.parent, prefix=prefix) as folder:
        draft = Path(shutil.copyfile(_cached(), Path(folder, "new.duckdb")))
        with Database(draft) as database:
            schema.give_identity(database)
        if not os.path.lexists(f"{path}.wal"):  # The log of a deleted warehouse would be replayed onto the copy.
            os.link(draft, path)  # Fails if another program was first; a rename would not fail.


def _cached() -> Path:
    folder = user_cache_path("kernel-warehouse", ensure_exists=True)
    path = folder / f"empty-{schema.FORMAT_VERSION}-{duckdb.__version__}-{schema.catalog_digest()[:20]}.duckdb"
    if not path.exists():
        for older in sorted(folder.glob("empty-*.duckdb"), key=os.path.getmtime)[:-_KEPT]:
            older.unlink()
        with replacing(path) as temporary, Database(temporary) as database, database.transaction():
            schema.create_objects(database)
    return path
