"""Tiny planning tasks, and what they mean by brute force."""

from decimal import Decimal
from itertools import product

from surefoot.checkers.plan import Literal, Schema, Task

OBJECTS = {"a": frozenset({"object", "small"}), "b": frozenset({"object"})}


def random_task(random):
    """`on` and `lit` may change, `link` never does, and a `price` may be missing."""

    def literals(count, terms, predicates):
        chosen = (random.choice(predicates) for _ in range(count))
        return tuple(
            Literal((name, *random.choices(terms, k=arity)), random.random() < 0.6)
            for name, arity in chosen
        )

    changing = [("on", 1), ("on", 1), ("lit", 0)]
    every = [*changing, ("link", 2), ("=", 2)]
    schemas = {}
    for name in ("go", "do"):
        variables = ["?x", "?y"][: random.randint(0, 2)]
        terms = [*variables, *variables, "a", "b"]
        schemas[name] = Schema(
            {v: frozenset(random.choice([["object"], ["small", "other"]])) for v in variables},
            literals(random.randint(0, 3), terms, every),
            literals(random.randint(1, 3), terms, changing),
            (Decimal(1), ("price", terms[0]))[: random.randint(0, 2)],
        )
    init = frozenset(atom for atom, _ in literals(4, "ab", every[:-1]))
    goal = literals(random.randint(1, 2), "ab", [*changing, *every])
    return Task(schemas, OBJECTS, init, {("price", "a"): Decimal(2)}, goal, True)


def satisfies(state, condition):
    return all((a[1] == a[2] if a[0] == "=" else a in state) == sign for a, sign in condition)


def ground(task, state):
    """Each legal step, with the state that it leads to and its cost."""
    found = {}
    for name, schema in task.schemas.items():
        fits = [[o for o in OBJECTS if OBJECTS[o] & types] for types in schema.parameters.values()]
        for objects in product(*fits):
            value = dict(zip(schema.parameters, objects, strict=True))

            def bound(literals, value=value):
                return [(tuple(value.get(t, t) for t in atom), sign) for atom, sign in literals]

            prices = bound((term, True) for term in schema.cost[1:])
            if satisfies(state, bound(schema.precondition)) and satisfies(task.values, prices):
                effect = bound(schema.effect)
                after = state - {atom for atom, _ in effect} | {a for a, sign in effect if sign}
                found[name, *objects] = after, [0, 1, 3][len(schema.cost)]
    return found


def reachable(task):
    states = [task.init]
    for state in states:
        states += {after for after, _ in ground(task, state).values()} - set(states)
    return states
