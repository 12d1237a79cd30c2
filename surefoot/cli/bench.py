"""`surefoot bench`"""

from dataclasses import field, make_dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from surefoot.cli.flags import DomainName, Inputs, with_flags
from surefoot.llm.choice import GuideChoice
from surefoot.solver.options import DIALS

EPILOG = (
    "With no model: --guide simulated:0.8, a sweep (simulated:0.6,1), or replay:LOG.\n\n"
    "Exit: 0 finished, 2 bad input, 3 stopped early, 4 unusable endpoint."
)

_Shared = make_dataclass(
    "_Shared",
    [
        (dial.name, dial.type, field(default=dial.default, metadata=dial.metadata))
        for dial in DIALS
        if dial.name not in ("method", "all", "max_solutions")
    ],
)


@with_flags(settings=_Shared, guide_flags=GuideChoice)
def bench(
    domain: DomainName,
    inputs: Inputs,
    *,
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="The run folder. The same command resumes it.")
    ],
    method: Annotated[
        list[str] | None,
        typer.Option(
            metavar="A,B,...",
            help="Such as hybrid,tot,random; or tot:beam=1.",
        ),
    ] = None,
    seeds: Annotated[
        int, typer.Option(min=1, max=10_000, metavar="N", help="Seeds, counting from --seed.")
    ] = 1,
    span: Annotated[
        str | None,
        typer.Option("--slice", metavar="FIRST-LAST", help="Only these puzzles, counting from 1."),
    ] = None,
    max_spend: Annotated[
        float | None,
        typer.Option(
            min=0, metavar="DOLLARS", help="A cap on the whole run.", rich_help_panel="Budgets"
        ),
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(
            min=1, metavar="N", help="Trials at once, each in a process.", rich_help_panel="Running"
        ),
    ] = None,
    scheduler: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS", help="Run on this Dask cluster.", rich_help_panel="Running"
        ),
    ] = None,
    no_searches: Annotated[
        bool,
        typer.Option(
            "--no-searches",
            help="Keep each trial's row, but not its search.",
            rich_help_panel="Running",
        ),
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the comparison as JSON.")] = False,
    settings: dict[str, Any],
    guide_flags: dict[str, Any],
) -> None:
    """Run methods over a data set, and compare them."""
    from surefoot.cli.benching import Job, run_bench

    job = Job(
        domain=domain,
        inputs=inputs,
        out=out,
        methods=method or [],
        seeds=seeds,
        span=span,
        cap=max_spend,
        jobs=jobs,
        scheduler=scheduler,
        keep_searches=not no_searches,
        as_json=as_json,
        settings=settings,
        guide=GuideChoice(**guide_flags),
    )
    raise typer.Exit(run_bench(job))
