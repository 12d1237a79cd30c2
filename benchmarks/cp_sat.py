"""OR-Tools CP-SAT as a peer, on one thread. It is imported on use, since it may be absent."""


def new_model():
    from ortools.sat.python import cp_model

    return cp_model.CpModel()


def solve(model):
    """The verdict, in Surefoot's words, and the solver that holds the values."""
    from ortools.sat.python import cp_model

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = 60
    verdicts = {cp_model.OPTIMAL: "solved", cp_model.INFEASIBLE: "unsolvable"}
    return verdicts.get(solver.solve(model), "unknown"), solver
