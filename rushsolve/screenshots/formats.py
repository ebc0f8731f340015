"""Tell a picture from text by its first bytes. This needs neither NumPy nor Pillow."""

from rushsolve.errors import PuzzleError
from rushsolve.reading.memory import check_memory
from rushsolve.regex import regex

NAMES = "PNG, JPEG, WebP, GIF, BMP, AVIF or HEIC"
HEAD_BYTES = 18
MAX_BYTES = 200_000_000

_SIGNATURES = {  # Under Pillow's names for the formats.
    "PNG": r"\x89PNG",
    "JPEG": r"\xff\xd8\xff",
    "WEBP": r"RIFF.{4}WEBP",
    "GIF": r"GIF8[79]a",
    "BMP": r"BM.{12}[\x0c-\x7c]\0\0\0",  # A board may begin with BM too.
    "AVIF": r"\0.{3}ftypavi[fs]",
    "HEIF": r"\0.{3}ftyp(?:he[iv][cxms]|mif1|msf1)",
}
_SIGNATURE = regex("(?s)" + "|".join(f"(?P<{name}>{sign})" for name, sign in _SIGNATURES.items()))


def picture_format(head: bytes) -> str | None:
    found = _SIGNATURE.match(head[:HEAD_BYTES].decode("latin-1"))
    return found.lastgroup if found else None


def check_file_size(size: int) -> None:
    if size > MAX_BYTES:
        raise PuzzleError(f"the file has over {MAX_BYTES // 10**6} MB; scale it down")
    check_memory(2 * size, "the picture's file", "scale it down")  # Some decoders copy it whole.
