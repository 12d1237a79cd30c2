"""`surefoot verify`"""

import json
import textwrap
from typing import Annotated

import typer

from surefoot.cli.check import announce
from surefoot.cli.flags import AsJson
from surefoot.cli.terminal import Exit, explain
from surefoot.solver.errors import InputError


def verify(
    result: Annotated[str, typer.Argument(metavar="RESULT", help="A file from solve --save.")],
    domain: Annotated[
        str | None, typer.Option(metavar="NAME", help="Your own domain: a plugin or FILE.py:Class.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Re-check a saved answer or certificate, without searching.

    Exit 1 if it does not hold.
    """
    from surefoot.cli import report
    from surefoot.domains import registry
    from surefoot.domains.saved import results_in
    from surefoot.domains.verification import check_saved

    kind = None if domain is None else registry.load(domain)
    code = Exit.YES
    for place, saved in results_in(result):
        if isinstance(saved, InputError):
            report.error(place, str(saved), as_json, accepted=False)
            code = Exit.BAD_INPUT
            continue
        name = saved["id"] if isinstance(saved.get("id"), str | int) else place
        try:
            judgement = check_saved(saved, kind)
        except Exception as error:
            report.error(name, f"{place}: {explain(error)}", as_json, accepted=False)
            code = Exit.BAD_INPUT
        else:
            puzzle = textwrap.shorten(json.dumps(saved["puzzle"])[:500], 70, placeholder=" ...")
            code = max(code, announce(name if as_json else puzzle, judgement, as_json))
    raise typer.Exit(code)
