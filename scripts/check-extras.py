"""Tries each extra with the `rushsolve` on the PATH. Run it with the Python of that install.

An extra that is installed must work. For one that is missing, the message must say how to add it.
"""

import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, chdir
from importlib.util import find_spec
from pathlib import Path

PUZZLE = "pack:rushhour/1"
Ran = subprocess.CompletedProcess[str]


def rushsolve(*arguments: str) -> Ran:
    return subprocess.run(["rushsolve", *arguments], capture_output=True, encoding="utf-8")


def figures(is_installed: bool) -> Ran:
    return rushsolve("analyze", PUZZLE, "--save", "figure.png")


def fonts(is_installed: bool) -> Ran:
    """On a computer with a Chinese font of its own, the extra is not missed."""
    return rushsolve(
        "show", "曹曹.\n.关关\n\ngoal:\n.曹曹\n关关.", "--kind", "blocks", "--save", "a.png"
    )


def heic(is_installed: bool) -> Ran:
    if is_installed:
        from PIL import Image
        from pillow_heif import from_pillow

        rushsolve("show", PUZZLE, "--save", "board.png")
        from_pillow(Image.open("board.png").convert("RGB")).save("board.heic")
    else:
        Path("board.heic").write_bytes(b"\0\0\0\x18ftypheic" + bytes(100))
    return rushsolve("solve", "board.heic")


def cluster(is_installed: bool) -> Ran:
    with ExitStack() as stack:
        if is_installed:
            from distributed import LocalCluster

            workers = LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address="127.0.0.1:0")
            address = stack.enter_context(workers).scheduler_address
        else:
            port = stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
            address = f"tcp://127.0.0.1:{port}"
        return rushsolve("solve", PUZZLE, "--cluster", address)


EXTRAS: dict[Callable[[bool], Ran], str] = {  # With the module that each one brings.
    figures: "matplotlib",
    fonts: "noto_cjk_sans_jp_bold",
    heic: "pillow_heif",
    cluster: "distributed",
}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["COLUMNS"] = "500"  # So that no message is wrapped.
        for use, module in EXTRAS.items():
            is_installed = find_spec(module) is not None
            ran = use(is_installed)
            is_named = f".[{use.__name__}]" in ran.stdout + ran.stderr
            if is_named == is_installed or (is_installed and ran.returncode):
                sys.exit(f"{use.__name__}: exit code {ran.returncode}\n{ran.stdout}{ran.stderr}")
            print(f"{use.__name__}: {'works' if is_installed else 'is missing, and is named'}")


if __name__ == "__main__":
    main()
