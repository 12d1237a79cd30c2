"""Help that fits one screen. `--help-all` has the rest."""

import shutil
import textwrap
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, TypeAlias

from typer.core import TyperCommand

from surefoot.cli.terminal import harmless

COMMON = ("--method", "--model", "--base-url", "--timeout", "--all")
"""The grouped flags that the short help explains, beside a command's own."""
FLAGS_NAMED = 4
WIDEST = 100

Row: TypeAlias = tuple[str, str]


class Command(TyperCommand):
    """The context, formatter and parameters are `Any` here: typer keeps their types private."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.meta["words"] = list(args)
        return super().parse_args(ctx, ["--help" if arg == "--help-all" else arg for arg in args])

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        required = (param for param in self.params if param.required)
        return [*map(_name, required), "[OPTIONS]"]

    def format_help(self, ctx: Any, formatter: Any) -> None:
        words = ctx.meta.get("words", [])
        groups: dict[str | None, list[Row]] = {None: []}
        for param in self.params:
            group = None if param.opts[0] in COMMON else getattr(param, "rich_help_panel", None)
            groups.setdefault(group, []).append((_name(param), _about(param)))
        usage = " ".join([f"Usage: {ctx.command_path}", *self.collect_usage_pieces(ctx)])
        parts = [[usage, *_wrapped(self.help or "")], table(groups.pop(None))]
        if "--help-all" in words:
            parts += [[f"{group}:", *table(rows)] for group, rows in groups.items()]
        elif groups:
            named = [(str(group), _first_flags(rows)) for group, rows in groups.items()]
            parts.append(["More, in --help-all:", *table(named)])
        parts.append([*chain(*map(_wrapped, (self.epilog or "").split("\n\n")))])
        formatter.write("\n\n".join("\n".join(part) for part in parts if part))


def table(rows: Sequence[Row]) -> list[str]:
    """Two columns, the second of them wrapped."""
    width = max((len(name) for name, _ in rows), default=0) + 4
    return [line for name, text in rows for line in _wrapped(text, f"  {name}".ljust(width))]


def _wrapped(text: str, lead: str = "") -> Iterator[str]:
    width = max(len(lead) + 20, min(WIDEST, shutil.get_terminal_size().columns))
    lines = textwrap.wrap(harmless(text), width - len(lead), break_on_hyphens=False)
    for number, line in enumerate(lines or [""] * bool(lead)):
        yield ((" " * len(lead) if number else harmless(lead)) + line).rstrip()


def _name(param: Any) -> str:
    if param.param_type_name == "argument":
        return f"{param.metavar}{'...' * (param.nargs == -1)}"
    value = "" if param.is_flag else param.metavar or "NAME"
    return f"{', '.join(param.opts)} {value}".rstrip()


def _about(param: Any) -> str:
    shown = param.show_default and not getattr(param, "is_flag", False) and param.default
    return f"{param.help} Default: {param.default}." if shown else str(param.help)


def _first_flags(rows: Sequence[Row]) -> str:
    flags = [name.split()[0] for name, _ in rows]
    return " ".join(flags[:FLAGS_NAMED] + ["..."] * (len(flags) > FLAGS_NAMED))
