"""A text file together with the splices that are to be made in it."""

from dataclasses import dataclass

from warehouse.base.errors import WarehouseError
from warehouse.exporters.splices import Splice, spliced, unified_diff
from warehouse.loaders.core.source import Source


@dataclass
class EditedFile:
    source: Source
    text: str
    splices: list[Splice]

    def new_bytes(self) -> bytes:
        """In the file's own encoding, with its byte-order mark."""
        encoding = self.source.encoding
        try:
            return encoding.encode(spliced(self.text, self.splices))
        except UnicodeEncodeError as error:
            character = error.object[error.start]
            raise WarehouseError(
                f"{self.source.label}: {character!r} does not exist in {encoding.codec}; save the file as UTF-8 first"
            ) from error

    def diff(self, new_name: str) -> str:
        return unified_diff(self.text, self.splices, self.source.label, new_name)
