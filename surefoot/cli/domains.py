"""`surefoot domains`"""

import inspect
from typing import Any

from surefoot.cli.flags import AsJson
from surefoot.cli.terminal import harmless, say_json
from surefoot.solver.errors import InputError


def domains(as_json: AsJson = False) -> None:
    """List the kinds of puzzle that are installed, with their own options."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from surefoot.domains import registry

    table = Table.grid(padding=(0, 2))
    for row in map(_describe, registry.names()):
        if as_json:
            say_json(row)
            continue
        about = (
            Text(harmless(row["reason"]), "red")
            if "reason" in row
            else Text(harmless(row["about"]))
        )
        table.add_row(Text(harmless(row["name"]), "bold"), about)
        for flag, text in row.get("options", {}).items():
            table.add_row(Text(harmless(f"  {flag}"), "cyan"), Text(harmless(text), "dim"))
    if not as_json:
        Console().print(table)


def _describe(name: str) -> dict[str, Any]:
    from surefoot.domains import registry

    try:
        domain = registry.load(name)
    except InputError as error:
        return {"name": name, "status": "error", "reason": str(error)}
    about = " ".join((inspect.getdoc(domain) or "").split("\n\n")[0].split())
    options = {
        f"--{flag.replace('_', '-')}": field.description or ""
        for flag, field in domain.Flags.model_fields.items()
    }
    return {"name": name, "about": about, "options": options}
