"""Ways to hold a checker to a brute force."""

from itertools import product


def verdict(check):
    """What was said, in a form that one comparison pins."""
    assert isinstance(check.accepted, bool) and isinstance(check.reason, str)
    return check.reason if check else f"no: {check.reason}"


def narrowed(random, domains, most=3):
    """A few of each variable's values."""
    return {
        name: random.sample(list(own), random.randint(1, min(most, len(own))))
        for name, own in domains.items()
    }


def assignments(options):
    return [dict(zip(options, row, strict=True)) for row in product(*options.values())]


def is_broken(judge, domains, options, name):
    """Whether a judge of split trees lets `name` close the case that has just these options."""
    splits = [["split", v, [list(own), list(domains[v])]] for v, own in options.items()]
    check = judge([*splits, ["broken", name]])
    assert check or "ends before" in check.reason or "is not broken" in check.reason, check
    return "is not broken" not in check.reason


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value
