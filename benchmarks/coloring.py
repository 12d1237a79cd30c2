"""Colouring beside OR-Tools CP-SAT: python benchmarks/coloring.py FILE.col:COLORS...

Each graph is tried with that many colours, and with one fewer. Times are CPU seconds on one
thread. Surefoot's include writing the certificate and checking it; CP-SAT gives none. CP-SAT gets
a Boolean for each vertex and colour, with the colours of a largest clique fixed for free.
"""

import sys
import time
from pathlib import Path

import networkx as nx
from ortools.sat.python import cp_model

from surefoot import solve
from surefoot.domains.coloring import Coloring
from surefoot.domains.coloring.reading import read_graph

TIMEOUT = 60


def surefoot(graph, colors, clique):
    result = solve(Coloring(graph.edges, colors, graph), timeout=TIMEOUT)
    if result.status != "unsolvable":
        return result.status
    return f"unsolvable, {len(result.certificate):,} entries" if result.certified else "uncertified"


def cp_sat(graph, colors, clique):
    model = cp_model.CpModel()
    has = {vertex: [model.new_bool_var("") for _ in range(colors)] for vertex in graph}
    for own in has.values():
        model.add_exactly_one(own)
    for a, b in graph.edges:
        for color in range(colors):
            model.add_bool_or(~has[a][color], ~has[b][color])
    for color, vertex in enumerate(clique[:colors]):
        model.add_bool_or(has[vertex][color])
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = TIMEOUT
    verdicts = {cp_model.OPTIMAL: "solved", cp_model.INFEASIBLE: "unsolvable"}
    return verdicts.get(solver.solve(model), "unknown")


def main(arguments):
    for solver in (surefoot, cp_sat):  # pays for the imports
        solver(nx.cycle_graph(5), 2, [])
    print(f"{'graph':12}{'colors':>6}  {'Surefoot':38}CP-SAT")
    for argument in arguments:
        path, most = argument.rsplit(":", 1)
        data = read_graph(Path(path).read_text())
        graph = nx.empty_graph(data["vertices"])
        graph.add_edges_from(data["edges"])
        clique = nx.max_weight_clique(graph, weight=None)[0]
        for colors in (int(most), int(most) - 1):
            cells = []
            for solver in (surefoot, cp_sat):
                started = time.process_time()
                verdict = solver(graph, colors, clique)
                cells.append(f"{time.process_time() - started:.3f} s {verdict}")
            print(f"{Path(path).stem:12}{colors:6}  {cells[0]:38}{cells[1]}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:]) if sys.argv[1:] else sys.exit(__doc__)
