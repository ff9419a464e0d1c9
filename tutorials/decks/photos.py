"""Opening a photo from a phone, within limits."""

import io
from contextlib import suppress
from importlib import import_module
from threading import Lock
from typing import Final

from PIL import ExifTags, Image
from PIL.ImageFile import ImageFile
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.WebPImagePlugin import WebPImageFile

from schemas import limits
from schemas.errors import HuapaiError, TooLargeError, UnreadableError
from schemas.messages import Message
from schemas.reading import check_size

#: Photos are shrunk to this long side. 14 cards in a row are still about 250 pixels wide each.
LONGEST: Final = 4096
_HEIC_BRANDS: Final = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")
# Photos are decoded one at a time, since the largest take most of a gigabyte.
_DECODING_LOCK: Final = Lock()
#: By EXIF's orientation.
_TURNS: Final = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


class _Jpeg(JpegImageFile):
    def _read_dpi_from_exif(self) -> None:
        """Pillow refuses the whole file over a badly typed resolution, which we never use."""


def open_photo(
    data: bytes,
    longest: int = LONGEST,
    most_pixels: int = limits.PHOTO_PIXELS,
    behind: str = "white",
) -> Image.Image:
    """A JPEG, PNG, WebP or HEIC as upright RGB, with none of its metadata.

    It is shrunk to `longest` pixels, and what was transparent becomes the colour `behind`.
    """
    check_size(len(data), limits.PHOTO_BYTES)
    reader = _reader(data)
    if reader is not _Jpeg:
        most_pixels = min(most_pixels, limits.UNSHRUNK_PIXELS)
    try:
        # Not by Image.open, which has a limit and a warning of its own.
        with _DECODING_LOCK, reader(io.BytesIO(data)) as file:
            _check_pixels(file.size, most_pixels)
            return _decoded(file, longest, behind)
    except HuapaiError:
        raise
    except MemoryError:
        raise TooLargeError(
            Message("The server has too little memory for this picture. Send a smaller one.")
        ) from None
    except Exception:  # Decoders report damage with errors of every kind.
        raise UnreadableError(
            Message("This picture is damaged or cut short. Send it again, or take another.")
        ) from None


def jpeg(photo: Image.Image) -> bytes:
    file = io.BytesIO()
    photo.save(file, "JPEG", quality=88)
    return file.getvalue()


def _reader(data: bytes) -> type[ImageFile]:
    if data.startswith(b"\xff\xd8\xff"):
        return _Jpeg
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        return PngImageFile
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return WebPImageFile
    if data[4:8] == b"ftyp" and data[8:12] in _HEIC_BRANDS:
        return _heic_reader()
    raise UnreadableError(Message("This is not a JPEG, PNG, WebP or HEIC picture."))


def _heic_reader() -> type[ImageFile]:
    """Imported late: it loads a video decoder, which few requests need and some machines lack."""
    for package in ("pillow_heif", "pi_heif"):
        # Where the decoder's library does not load, the package imports and fails at first use.
        with suppress(ImportError):
            module = import_module(package)
            module.libheif_version()
            reader: type[ImageFile] = module.HeifImageFile
            return reader
    raise UnreadableError(
        Message(
            "This server cannot read HEIC pictures. Send a JPEG or PNG, "
            "or ask the host to run: pip install pillow-heif"
        )
    )


def _check_pixels(size: tuple[int, int], most: int) -> None:
    if size[0] * size[1] > most:
        raise TooLargeError(
            Message(
                "This picture is {width} × {height} pixels, over the limit of {most:,} "
                "pixels. Send a smaller one.",
                width=size[0],
                height=size[1],
                most=most,
            )
        )


def _decoded(file: ImageFile, longest: int, behind: str) -> Image.Image:
    # Let a JPEG decode at reduced scale even if it comes out a little smaller than wanted: that
    # takes a quarter of the time and memory.
    scale = min(1, 0.7 * longest / max(file.size))
    file.draft("RGB", (max(1, round(file.width * scale)), max(1, round(file.height * scale))))
    image: Image.Image = file
    if image.mode.startswith("I"):
        # 16 bits of grey, which a plain conversion would clip to white.
        image = image.point(lambda value: value / 256)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if image.mode != mode:
        image = image.convert(mode)
    image.thumbnail((longest, longest), reducing_gap=None)
    if (turn := _turn_upright(file)) is not None:
        image = image.transpose(turn)
    # Only the pixels are copied, which drops metadata such as the GPS position and camera.
    photo = Image.new("RGB", image.size, behind)
    photo.paste(image, mask=image if mode == "RGBA" else None)
    return photo


def _turn_upright(file: ImageFile) -> Image.Transpose | None:
    """Read the orientation alone, whatever its type, so that no other tag can spoil a photo."""
    try:
        stated = file.getexif().get(ExifTags.Base.Orientation, 1)
        first = stated[0] if isinstance(stated, bytes | tuple) else stated
        return _TURNS.get(int(first))
    except Exception:  # Damaged metadata fails in every way, and the pixels are still good.
        return None
