"""The help pages. `-h` fits one screen, and `--help` explains every option."""

from collections.abc import Iterator, Mapping, Sequence
from inspect import cleandoc
from textwrap import wrap
from typing import Any

from rushsolve.cli.options import LIMITS, PRINTING, READING, SEARCHING
from rushsolve.cli.terminal.console import make_console
from rushsolve.cli.terminal.style import BOLD, FAINT, Ink, TerminalStyle
from rushsolve.drawing.colours import BLUE

MIN_WIDTH, MAX_WIDTH = 50, 80
SCREEN_LINES = 23  # The prompt needs the last line.
MAX_NAME_WIDTH = 21  # A longer name gets a line of its own.
NAME = Ink(BLUE)
OWN_OPTIONS = "Options"  # The topic of an option that names none.
SHARED_TOPICS = SEARCHING, PRINTING, LIMITS, READING

HelpRows = Sequence[tuple[str, str]]


class HelpPage:
    def __init__(self) -> None:
        console = make_console()
        self.style = TerminalStyle.of(console)
        self.width = max(MIN_WIDTH, min(console.width, MAX_WIDTH))

    def of_program(self, program: Any, groups: Mapping[str, Sequence[str]], brief: bool) -> str:
        lines = self._opening("rushsolve COMMAND [OPTIONS] [INPUT...]", program, brief)
        lines.append("")
        indent = max(map(len, program.commands))
        for heading, names in groups.items():
            rows = [(name, _paragraphs(program.commands[name])[0]) for name in names]
            lines += self._section(heading, rows, indent) + ([] if brief else [""])
        if brief:
            last = "`rushsolve COMMAND -h` has more examples. See also --help and --version."
            return "\n".join([*lines, *wrap(last, self.width)])
        return "\n".join([*lines, *self._section(OWN_OPTIONS, _rows(program.params))])

    def of_command(self, command: Any, brief: bool) -> str:
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        usage = [f"rushsolve {command.name} [OPTIONS]", *(f"[{a.metavar}]" for a in arguments)]
        lines = self._opening(" ".join(usage), command, brief)
        topics = _by_topic([each for each in command.params if each not in arguments])
        if arguments:
            rows = [(each.metavar.rstrip("."), each.help) for each in arguments]
            lines += ["", *self._table(rows, margin="")]
        if not brief:
            for topic, options in topics.items():
                lines += ["", *self._section(topic, _rows(options), MAX_NAME_WIDTH)]
            return "\n".join(
                [*lines, "", "This is the full help, from --help. For a shorter version, use -h."]
            )
        # The command's own options are explained too, if there is room.
        others = {topic: options for topic, options in topics.items() if topic != OWN_OPTIONS}
        rows = [(name, _first_sentence(text)) for name, text in _rows(topics.get(OWN_OPTIONS, []))]
        own = ["", *self._section(OWN_OPTIONS, rows)]
        fuller = [*lines, *own, *self._names("More options", others)]
        if others != topics and len(fuller) <= SCREEN_LINES:
            return "\n".join(fuller)
        return "\n".join([*lines, "", *self._names("Options", topics, command.name.title())])

    def _opening(self, usage: str, command: Any, brief: bool) -> list[str]:
        summary, *more = _paragraphs(command)
        lines = [*wrap(summary, self.width), f"{self.style.render('Usage:', BOLD)} {usage}"]
        lines += ["", self.style.render("Examples:", BOLD), *self._examples(command.epilog)]
        for paragraph in [] if brief else more:
            lines += ["", *wrap(paragraph, self.width)]
        return lines

    def _examples(self, text: str) -> Iterator[str]:
        """Comments are lined up, as far as there is room. A command is never broken."""
        examples = [line.partition("  # ")[::2] for line in text.splitlines()]
        room = self.width - 6 - max(len(comment) for _, comment in examples)
        column = max((len(line) for line, _ in examples if len(line) <= room), default=0)
        for line, comment in examples:
            if comment and 6 + len(line) + len(comment) <= self.width:
                yield f"  {line:{column}}  {self.style.render(f'# {comment}', FAINT)}"
            else:
                yield f"  {line}"

    def _names(self, heading: str, topics: dict[str, list[Any]], own: str = "") -> list[str]:
        rows = [
            (own if topic == OWN_OPTIONS else topic, " ".join(each.opts[0] for each in options))
            for topic, options in topics.items()
        ]
        return self._section(f"{heading} (--help has the details)", rows)

    def _section(self, heading: str, rows: HelpRows, indent: int = 0) -> list[str]:
        return [self.style.render(f"{heading}:", BOLD), *self._table(rows, indent)]

    def _table(self, rows: HelpRows, indent: int = 0, margin: str = "  ") -> Iterator[str]:
        indent = indent or min(MAX_NAME_WIDTH, max((len(name) for name, _ in rows), default=0))
        start = len(margin) + indent + 2
        for name, text in rows:
            lines = wrap(text, self.width - start, break_on_hyphens=False)
            beside = " " * (indent + 2 - len(name)) + lines.pop(0) if len(name) <= indent else ""
            yield margin + self.style.render(name, NAME) + beside
            yield from (" " * start + line for line in lines)


def _by_topic(options: Sequence[Any]) -> dict[str, list[Any]]:
    topics: dict[str, list[Any]] = {OWN_OPTIONS: []}
    for option in options:
        topics.setdefault(option.rich_help_panel or OWN_OPTIONS, []).append(option)
    for topic in SHARED_TOPICS:  # They come last, and in the same order everywhere.
        topics[topic] = topics.pop(topic, [])
    return {topic: options for topic, options in topics.items() if options}


def _paragraphs(command: Any) -> list[str]:
    return [" ".join(paragraph.split()) for paragraph in cleandoc(command.help).split("\n\n")]


def _first_sentence(text: str) -> str:
    return text.partition(". ")[0].removesuffix(".") + "."


def _rows(options: Sequence[Any]) -> HelpRows:
    rows = []
    for option in options:
        name = ", ".join(sorted(option.opts, key=len))
        name += "" if option.is_flag else f" {option.metavar}"
        default = f" Default: {option.default}." if option.default else ""
        rows.append((name, option.help + default))
    return rows
