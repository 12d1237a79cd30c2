"""A constraint network, and propagation over it."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from surefoot.domains.csp.rules import Cause, Counting, Matching, Rule
from surefoot.domains.csp.variables import Atom, Options, Variables, bits
from surefoot.solver.clock import checkpoint

Log: TypeAlias = list[tuple[int, int, Cause | int]]
"""What propagation struck out, in order: a variable, the values that it lost, and why.

The commonest cause, that a peer took the value, is given as just that peer, which is quicker.
"""


class Network:
    """Variables, `groups` of them that must all differ, and other `rules`.

    `matching` adds the strongest reasoning about groups, which pays only on harder problems.
    `ordered` says that the variables are best tried in the order given, whatever fails.
    `interchangeable` promises that renaming the values of a solution gives another.
    """

    def __init__(
        self,
        variables: Variables,
        groups: Iterable[Iterable[Atom]],
        rules: Iterable[Rule] = (),
        *,
        matching: bool = False,
        ordered: bool = False,
        interchangeable: bool = False,
    ) -> None:
        self.variables = variables
        self.ordered = ordered
        self.interchangeable = interchangeable
        scopes = [variables.scope(group) for group in groups]
        peers: list[set[int]] = [set() for _ in variables.names]
        for scope in scopes:
            checkpoint()
            for variable in scope:
                peers[variable].update(scope)
        self._peers = [sorted(others - {variable}) for variable, others in enumerate(peers)]
        wide = [scope for scope in scopes if len(scope) > 2]
        # The first rule that is due runs first, so the cheap ones lead.
        self._rules: list[Rule] = [*map(Counting, wide), *rules]
        if matching:
            self._rules += map(Matching, wide)
        self._watchers = [0] * len(peers)
        self.weights = [1 + len(others) for others in self._peers]
        """How constrained each variable is, before any search."""
        for number, rule in enumerate(self._rules):
            for variable in rule.scope:
                self._watchers[variable] |= 1 << number
                self.weights[variable] += 1

    def propagate(
        self, options: list[int], changed: Iterable[int], log: Log | None = None
    ) -> Cause | None:
        """Narrow `options` in place until nothing more follows. Gives the cause of a failure."""
        peers, watchers, rules = self._peers, self._watchers, self._rules
        due = 0
        settled = []
        for variable in changed:
            due |= watchers[variable]
            if options[variable].bit_count() == 1:
                settled.append(variable)
        while True:
            for variable in settled:  # it grows as it is read
                bit = options[variable]
                for peer in peers[variable]:
                    if options[peer] & bit:
                        mask = options[peer] ^ bit
                        if not mask:
                            return Cause((variable, peer), bit)
                        if log is not None:
                            log.append((peer, bit, variable))
                        options[peer] = mask
                        due |= watchers[peer]
                        if not mask & (mask - 1):
                            settled.append(peer)
            settled.clear()
            while not settled:
                if not due:
                    return None
                first = due & -due
                due ^= first
                for variable, keep, cause in rules[first.bit_length() - 1].revise(options):
                    if not keep:
                        return cause
                    if log is not None:
                        log.append((variable, options[variable] ^ keep, cause))
                    options[variable] = keep
                    due |= watchers[variable]
                    if not keep & (keep - 1):
                        settled.append(variable)
                    checkpoint()

    def branching(self, options: Options, weights: Sequence[int]) -> int | None:
        """The open variable with the fewest values for its weight, if any is open."""
        if self.ordered:
            return next((v for v, mask in enumerate(options) if mask & (mask - 1)), None)
        best, least = None, float("inf")
        for variable, mask in enumerate(options):
            if mask & (mask - 1) and (score := mask.bit_count() / weights[variable]) < least:
                best, least = variable, score
        return best

    def unused(self, options: Options, variable: int) -> int:
        """The variable's values that nothing tells apart yet, so that trying one is trying all."""
        if not self.interchangeable:
            return 0
        unused = options[variable]
        for mask in options:
            if not mask & (mask - 1):
                unused &= ~mask
                if not unused:
                    break
        return unused

    def cases(self, options: Options, variable: int) -> list[int]:
        """The values to try for a variable."""
        unused = self.unused(options, variable)
        return list(bits(options[variable] ^ (unused & (unused - 1))))
