"""An uploaded file, which travels with its visit if it is small enough."""

import base64
import bz2
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

_MOST_BYTES = 4_000_000
# The copy goes to the browser and back at every click. EWT's dev set packs to about half of this.
_MOST_PACKED = 600_000


@dataclass(frozen=True)
class UploadedBytes:
    name: str
    data: bytes

    @cached_property
    def packed(self) -> tuple[str, str] | None:
        """The name and the compressed content, or None if the file is too large to travel."""
        if len(self.data) > _MOST_BYTES:
            return None
        text = base64.b64encode(bz2.compress(self.data)).decode()
        return (self.name, text) if len(text) <= _MOST_PACKED else None


def _unpacked(given: object) -> UploadedBytes | None:
    if given is None or isinstance(given, UploadedBytes):
        return given
    if isinstance(given, list) and len(given) == 2:
        name, text = map(str, given)
        unpacker = bz2.BZ2Decompressor()
        try:
            data = unpacker.decompress(base64.b64decode(text), _MOST_BYTES + 1)
        except OSError as error:
            raise ValueError(error) from None
        if unpacker.eof:
            return UploadedBytes(name, data)
    raise ValueError("The file is damaged.")


KeptFile = Annotated[
    UploadedBytes | None,
    PlainValidator(_unpacked),
    PlainSerializer(lambda file: file and file.packed),
]
