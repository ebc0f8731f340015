"""Scenes as SVG. The animation is SMIL, which needs no script and so plays inside an <img>."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import groupby
from typing import BinaryIO

from rushsolve.drawing.layout import PictureLayout
from rushsolve.drawing.motion import animation_frames
from rushsolve.drawing.scene import Piece, Pieces, Scene
from rushsolve.drawing.shapes import Box, Label, Polygon, Shape
from rushsolve.drawing.themes import DARK, Theme

Track = dict[float, Piece]  # A piece's key frames, by time. The viewer interpolates between them.


def picture(scene: Scene, theme: Theme = DARK) -> str:
    layout = PictureLayout(scene, captioned=False, theme=theme)
    return _document(layout, [_piece(layout, {0: piece}, 0) for piece in scene.pieces.values()])


def write_animation(file: BinaryIO, scenes: Sequence[Scene], speed: float, theme: Theme) -> None:
    layout = PictureLayout(scenes[0], captioned=True, theme=theme)
    shown = scenes[0].pieces
    tracks = {key: {0.0: piece} for key, piece in shown.items()}
    captions = []
    now = 0.0
    for frame in animation_frames(scenes, speed):
        then, now = now, now + frame.seconds
        for key, old, new in _changes(shown, frame.scene.pieces):
            tracks.setdefault(key, {0.0: old}).update({then: old, now: new})
        captions.append((layout.caption(frame, len(scenes) - 1), then, now))
        shown = frame.scene.pieces

    elements = []
    for caption, run in groupby(captions, key=lambda each: each[0]):
        times = [time for _, *span in run for time in span]
        elements.append(_caption(caption, times[0], times[-1], now))
    # A peg outlasts those it jumps over, so this order puts it on top of them.
    for key in sorted(tracks, key=lambda key: (key in shown, max(tracks[key]))):
        elements.append(_piece(layout, tracks[key], now))
    file.write(_document(layout, elements).encode())


def _changes(before: Pieces, after: Pieces) -> Iterator[tuple[int, Piece, Piece]]:
    """The key, old form and new form of each piece that changed. An absent piece has scale 0."""
    for key, piece in {**before, **after}.items():
        if before.get(key) != after.get(key):
            absent = piece._replace(scale=0)
            yield key, before.get(key, absent), after.get(key, absent)


def _document(layout: PictureLayout, elements: Iterable[str]) -> str:
    width, height = layout.width, layout.height
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" '
        'font-weight="bold">'
    )
    return "\n".join([opening, *map(_shape, layout.backdrop), *elements, "</svg>\n"])


def _piece(layout: PictureLayout, track: Track, seconds: float) -> str:
    track = {**track, seconds: track[max(track)]}
    element = "".join(map(_shape, layout.piece_shapes(track[0]._replace(scale=1))))
    for kind, values in (
        ("scale", [f"{piece.scale:.3g}" for piece in track.values()]),
        ("translate", [_point(*layout.centre(piece)) for piece in track.values()]),
    ):
        if len(set(values)) > 1:
            timing = _timing(list(track), values, seconds)
            element += f'<animateTransform attributeName="transform" type="{kind}" {timing}/>'
        elif values[0] == "1":
            continue
        element = f'<g transform="{kind}({values[0]})">{element}</g>'
    return element


def _caption(labels: Iterable[Label], start: float, end: float, seconds: float) -> str:
    changes = {0.0: "hidden", start: "visible"} | ({end: "hidden"} if end < seconds else {})
    timing = _timing(list(changes), list(changes.values()), seconds)
    return (
        f'<g visibility="{changes[0]}">{"".join(map(_shape, labels))}'
        f'<animate attributeName="visibility" calcMode="discrete" {timing}/></g>'
    )


def _timing(times: list[float], values: list[str], seconds: float) -> str:
    shares = ";".join(f"{time / seconds:.7f}".rstrip("0").rstrip(".") for time in times)
    return (
        f'dur="{seconds:.2f}s" repeatCount="indefinite" '
        f'keyTimes="{shares}" values="{";".join(values)}"'
    )


def _point(x: float, y: float) -> str:
    return f"{round(x, 1):g},{round(y, 1):g}"


def _shape(shape: Shape) -> str:
    match shape:
        case Box(x, y, width, height, radius, fill):
            return (
                f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" '
                f'rx="{radius:.1f}" fill="{fill}"/>'
            )
        case Polygon(points, fill):
            corners = " ".join(_point(*point) for point in points)
            return f'<polygon points="{corners}" fill="{fill}"/>'
        case Label(x, _, size, text, fill, anchor):
            return (
                f'<text x="{x:.1f}" y="{shape.baseline:.1f}" font-size="{size:.1f}" '
                f'text-anchor="{anchor}" fill="{fill}">{escape(text)}</text>'
            )
