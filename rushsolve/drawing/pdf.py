"""Pages of shapes as a PDF, drawn with ReportLab. Lengths are in points, from the top left.

ReportLab can embed only TrueType fonts, and most CJK and symbol fonts are of another type. A
character in such a font is drawn as a fine stencil, over blank text that keeps it searchable.
"""

import os
import zlib
from collections import defaultdict
from hashlib import sha256
from typing import Any, BinaryIO

from PIL import Image, ImageDraw, ImageFont
from reportlab import rl_config
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from rushsolve.drawing.font_files import FileFont, Font, ViewerFont, reportlab_font
from rushsolve.drawing.fonts import runs, width
from rushsolve.drawing.shapes import Box, Label, Polygon, Shape, labels_of

STENCIL_SIZE = 400  # Pixels to the em. Even on a large piece, that is about 1,000 to the inch.

rl_config.useA85 = 0  # Encoding the compressed pages as ASCII is slow, and makes them larger.


def write_pdf(
    file: BinaryIO, pages: list[list[Shape]], size: tuple[float, float], title: str
) -> None:
    used: dict[Font, set[str]] = defaultdict(set)
    for text, bold in {(label.text, label.bold) for page in pages for label in labels_of(page)}:
        for font, run in runs(text, bold):
            used[font].update(run)
    names = {font: _register(font, "".join(sorted(chars))) for font, chars in used.items()}

    first: Any = min(names.values())  # Otherwise ReportLab names a font that it doesn't embed.
    canvas = Canvas(file, size, pageCompression=1, invariant=1, initialFontName=first)
    canvas.setTitle(title)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("rushsolve")
    for font in sorted(filter(_needs_stencils, used), key=lambda font: font.name):
        assert isinstance(font, FileFont)
        _add_stencils(canvas, font, sorted(used[font]), names[font])
    for page in pages:
        _draw(canvas, page, size[1], names)
        canvas.showPage()
    canvas.save()


def _draw(canvas: Canvas, page: list[Shape], top: float, names: dict[Font, str]) -> None:
    """Shapes are written as raw PDF operators, which is much faster than ReportLab's paths."""
    fill = ""
    for shape in page:
        if shape.fill != fill:
            fill = shape.fill
            canvas.setFillColorRGB(*(part / 255 for part in bytes.fromhex(fill[1:])))
        match shape:
            case Box(x, y, across, down, radius, _):
                canvas.addLiteral(_box(x, top - y - down, across, down, radius))
            case Polygon(points, _):
                first, *others = (f"{x:.2f} {top - y:.2f}" for x, y in points)
                canvas.addLiteral(f"{first} m {' l '.join(others)} l f")
            case Label():
                _draw_label(canvas, shape.fitted(width(shape.text, shape.bold)), top, names)


def _draw_label(canvas: Canvas, label: Label, top: float, names: dict[Font, str]) -> None:
    x, y, size = label.x, round(top - label.baseline, 2), round(label.size, 2)
    text = canvas.beginText(round(x, 2), y)
    for font, run in runs(label.text, label.bold):
        text.setFont(names[font], size)
        text.textOut(run)
    canvas.drawText(text)
    for font, run in () if label.text.isascii() else runs(label.text, label.bold):
        for char in run:
            if _needs_stencils(font):
                canvas.addLiteral(f"q {size} 0 0 {size} {x:.2f} {y} cm")
                canvas.doForm(f"{names[font]}-{ord(char)}")
                canvas.addLiteral("Q")
            x += font.advance(char) * size


def _box(x: float, y: float, across: float, down: float, radius: float) -> str:
    """`m` moves, `l` draws a line, `c` a curve and `re` a rectangle, and `f` fills."""
    if not radius:
        return f"{x:.2f} {y:.2f} {across:.2f} {down:.2f} re f"
    control = 0.4477 * radius  # From a corner to the control points of its quarter circle.
    (x0, x1, x2, x3, x4, x5), (y0, y1, y2, y3, y4, y5) = (
        [f"{at + by:.2f}" for by in (0, control, radius, side - radius, side - control, side)]
        for at, side in ((x, across), (y, down))
    )
    return (
        f"{x2} {y0} m {x3} {y0} l {x4} {y0} {x5} {y1} {x5} {y2} c "
        f"{x5} {y3} l {x5} {y4} {x4} {y5} {x3} {y5} c "
        f"{x2} {y5} l {x1} {y5} {x0} {y4} {x0} {y3} c "
        f"{x0} {y2} l {x0} {y1} {x1} {y0} {x2} {y0} c f"
    )


def _needs_stencils(font: Font) -> bool:
    return isinstance(font, FileFont) and not font.can_be_embedded


def _register(font: Font, chars: str) -> str:
    """Give ReportLab a font for these characters, and return the name that it has there."""
    if isinstance(font, ViewerFont):
        registerFont(UnicodeCIDFont(font.name))
        return font.name
    if font.can_be_embedded:
        registerFont(TTFont(font.name, font.open()))
        return font.name
    # ReportLab keeps fonts by name for the whole process, so each blank font needs its own name.
    name = f"Blank-{sha256(f'{os.path.basename(font.name)} {chars}'.encode()).hexdigest()[:12]}"
    blank: Any = TTFont(name, reportlab_font(bold=False).open())
    face = blank.face
    face.name = name.encode()
    face.charToGlyph |= dict.fromkeys(map(ord, chars), face.charToGlyph[ord(" ")])
    face.charWidths |= {ord(char): 1000 * font.advance(char) for char in chars}
    registerFont(blank)
    return name


def _add_stencils(canvas: Canvas, font: FileFont, chars: list[str], name: str) -> None:
    """For each character, add a form that paints it at size 1 in the current colour."""
    sized = ImageFont.truetype(font.open(), STENCIL_SIZE, layout_engine=ImageFont.Layout.BASIC)
    for char in chars:
        left, top, right, bottom = map(int, sized.getbbox(char, anchor="ls"))
        across, down = max(right - left, 1), max(bottom - top, 1)
        image = Image.new("1", (across, down), 1)
        ImageDraw.Draw(image).text((-left, -top), char, 0, sized, "ls")
        place = " ".join(str(each / STENCIL_SIZE) for each in (across, 0, 0, down, left, -bottom))
        canvas.beginForm(f"{name}-{ord(char)}", -2, -2, 4, 4)
        canvas.addLiteral(
            f"{place} cm BI /IM true /W {across} /H {down} /BPC 1 /F [/AHx /Fl] "
            f"ID {zlib.compress(image.tobytes()).hex()}> EI"
        )
        canvas.endForm()
