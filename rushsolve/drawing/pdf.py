"""Pages of shapes as a PDF, drawn with ReportLab. Lengths are in points, from the top left."""

from collections import defaultdict
from collections.abc import Sequence
from hashlib import sha256
from io import BytesIO
from typing import BinaryIO

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from rushsolve.drawing.fonts import Font, runs, width
from rushsolve.drawing.shapes import Box, Label, Polygon, Shape, labels_of

Page = list[Shape]


def write_pages(
    file: BinaryIO, pages: Sequence[Page], size: tuple[float, float], title: str
) -> None:
    used: dict[Font, set[str]] = defaultdict(set)
    for text, bold in {(label.text, label.bold) for page in pages for label in labels_of(page)}:
        for font, run in runs(text, bold):
            used[font].update(run)
    names = {font: _register(font, "".join(sorted(chars))) for font, chars in used.items()}

    first = min(names.values())  # Else ReportLab names a font that it doesn't embed.
    canvas = Canvas(file, size, pageCompression=1, invariant=1, initialFontName=first)
    canvas.setTitle(title)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("rushsolve")
    for page in pages:
        _draw(canvas, page, size[1], names)
        canvas.showPage()
    canvas.save()


def _draw(canvas: Canvas, page: Page, top: float, names: dict[Font, str]) -> None:
    fill = ""
    for shape in page:
        if shape.fill != fill:
            canvas.setFillColor(fill := shape.fill)
        match shape:
            case Box(x, y, across, down, radius, _):
                if radius:
                    canvas.roundRect(x, top - y - down, across, down, radius, stroke=0, fill=1)
                else:
                    canvas.rect(x, top - y - down, across, down, stroke=0, fill=1)
            case Polygon(points, _):
                path = canvas.beginPath()
                for at, (x, y) in enumerate(points):
                    (path.lineTo if at else path.moveTo)(x, top - y)
                canvas.drawPath(path, stroke=0, fill=1)
            case Label():
                label = shape.fitted(width(shape.text, shape.bold))
                text = canvas.beginText(label.x, top - label.baseline)
                for font, run in runs(label.text, label.bold):
                    text.setFont(names[font], label.size)
                    text.textOut(run)
                canvas.drawText(text)


def _register(font: Font, chars: str) -> str:
    """Gives ReportLab a TrueType font of just these characters: it can't read the CJK font."""
    glyphs, outlines = {".notdef": TTGlyphPen(None).glyph()}, font.tables.getGlyphSet()
    advances = {".notdef": 0}
    names = {ord(char): f"u{ord(char):04X}" for char in chars}
    for code, name in names.items():
        outline, pen = DecomposingRecordingPen(outlines), TTGlyphPen(None)
        outlines[font.glyphs[code]].draw(outline)
        outline.replay(Cu2QuPen(pen, max_err=1))
        glyphs[name], advances[name] = pen.glyph(), font.advance(chr(code))

    # ReportLab keeps one font of a name for the whole process.
    title = f"{font.name}-{sha256(chars.encode()).hexdigest()[:12]}"
    builder = FontBuilder(font.em)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(names)
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics({name: (advances[name], glyphs[name].xMin) for name in glyphs})
    builder.setupHorizontalHeader(ascent=font.em, descent=-font.em // 4)
    builder.setupNameTable({"familyName": title, "styleName": "Regular", "psName": title})
    builder.setupOS2(fsType=0, sTypoAscender=font.em, sTypoDescender=-font.em // 4)
    builder.setupPost()
    builder.updateHead(created=0, modified=0)  # The same booklet has the same bytes.
    builder.save(data := BytesIO())
    registerFont(TTFont(title, BytesIO(data.getvalue())))
    return title
