"""From syntax trees to a lifted task, with every name checked against its declaration."""

import difflib
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache, lru_cache
from typing import TypeAlias

from lark import Token

from surefoot.checkers.plan import Atom, Literal, Schema, Task, written
from surefoot.domains.pddl.syntax import Node, fault, parse, unsupported

MAX_PARAMETERS = 32
MAX_DIGITS = 15
MAX_TYPES = 1000
TOTAL_COST = "total-cost"

Signature: TypeAlias = tuple[frozenset[str], ...]
"""For each argument, the types of which it must have one."""

Terms: TypeAlias = Mapping[str, frozenset[str]]
"""Each object with all its types, and each parameter with all that its object may have."""

_ANY = frozenset(["object"])

_NEEDS = {
    "or": ":disjunctive-preconditions",
    "imply": ":disjunctive-preconditions",
    "exists": ":existential-preconditions",
    "forall": ":universal-preconditions",
}


@dataclass
class Declarations:
    """What a domain file declares."""

    name: str
    parents: dict[str, set[str]] = field(default_factory=lambda: {"object": set()})
    children: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    constants: dict[str, frozenset[str]] = field(default_factory=dict)
    predicates: dict[str, Signature] = field(default_factory=lambda: {"=": (_ANY, _ANY)})
    functions: dict[str, Signature] = field(default_factory=lambda: {TOTAL_COST: ()})
    schemas: dict[str, Schema] = field(default_factory=dict)


@lru_cache(maxsize=1)  # many problems share a domain
def read_domain(text: str) -> Declarations:
    sections = _sections(parse(text, "domain"))
    domain = Declarations(str(_words(sections["domain_def"][0])[1]))
    for section in sections["types"]:
        for name, parents in _typed(section):
            domain.parents.setdefault(str(name), set()).update(map(str, parents))
            for parent in parents:  # naming a type as a parent declares it
                domain.parents.setdefault(str(parent), set())
                domain.children[str(parent)].add(str(name))
            if len(domain.parents) > MAX_TYPES:
                raise fault(name.line, f"the domain has more than {MAX_TYPES:,} types")
    domain.constants = _objects(sections["constants"], domain)
    for kind, known in ("predicates", domain.predicates), ("functions", domain.functions):
        for section in sections[kind]:
            for skeleton in section.find_pred(lambda node: node.data.startswith("atomic_")):
                name = _words(skeleton)[0]
                own = tuple(_types(types, domain) for _, types in _typed(skeleton))
                earlier = known.get(name, own)
                if len(earlier) != len(own):
                    raise fault(name.line, f"{name} is declared twice")
                known[str(name)] = tuple(map(frozenset.union, earlier, own))
    for action in sections["action_def"]:
        name = _words(action)[1]
        if name in domain.schemas:
            raise fault(name.line, f"the action {name} is defined twice")
        domain.schemas[str(name)] = _schema(action, domain)
    return domain


def read_task(domain: Declarations, text: str) -> Task:
    tree = parse(text, "problem")
    sections = _sections(tree)
    for section in sections["problem_domain"]:
        if (name := _words(section)[1]) != domain.name:
            raise fault(name.line, f"the problem is for the domain {name}, not {domain.name}")
    if len(sections["goal"]) != 1:
        raise fault(_line(tree), "a problem has exactly one (:goal ...)")
    objects = _objects(sections["objects"], domain)
    init, values = _initial(sections["init"], domain, objects)
    goal = _condition(_branches(sections["goal"][0])[0], domain, objects)
    metrics = [" ".join(_words(section)[1:]) for section in sections["metric_spec"]]
    for section, metric in zip(sections["metric_spec"], metrics, strict=True):
        if metric not in (f"minimize {TOTAL_COST}", "minimize total-time"):
            what = f"a metric other than minimize ({TOTAL_COST})"
            raise unsupported(_line(section), what, ":numeric-fluents")
    has_metric = f"minimize {TOTAL_COST}" in metrics
    return Task(domain.schemas, objects, init, values, tuple(goal), has_metric)


def _objects(sections: list[Node], domain: Declarations) -> dict[str, frozenset[str]]:
    objects = dict(domain.constants)
    closed = cache(lambda types: _closure(types | _ANY, domain.parents))
    for section in sections:
        for name, declared in _typed(section):
            objects[str(name)] = closed(_types(declared, domain).union(objects.get(name, ())))
    return objects


def _closure(kinds: Collection[str], links: Mapping[str, set[str]]) -> frozenset[str]:
    found, waiting = set(kinds), list(kinds)
    while waiting:
        waiting += (new := links[waiting.pop()] - found)
        found |= new
    return frozenset(found)


def _possible_types(wanted: frozenset[str], domain: Declarations) -> frozenset[str]:
    """The types of every object that could stand for a parameter."""
    below = domain.parents if "object" in wanted else _closure(wanted, domain.children)
    return _closure({"object", *below}, domain.parents)


def _initial(
    sections: list[Node], domain: Declarations, objects: Terms
) -> tuple[frozenset[Atom], dict[Atom, Decimal]]:
    truth: dict[Atom, bool] = {}
    values: dict[Atom, Decimal] = {}
    for element in (element for section in sections for element in _branches(section)):
        words = _words(element)
        if words[0] == "=":
            function = _atom(words[1:-1], "function", domain.functions, objects)
            if values.setdefault(function, _number(words[-1])) != _number(words[-1]):
                raise fault(words[0].line, f"{written(function)} is given two values")
        else:
            positive = words[0] != "not"
            atom = _atom(words if positive else words[1:], "predicate", domain.predicates, objects)
            if truth.setdefault(atom, positive) != positive:
                raise fault(words[0].line, f"{written(atom)} is both true and false")
    return frozenset(atom for atom in truth if truth[atom]), values


def _schema(action: Node, domain: Declarations) -> Schema:
    parameters: dict[str, frozenset[str]] = {}
    for section in action.find_data("action_parameters"):
        for name, types in _typed(section):
            if name in parameters:
                raise fault(name.line, f"the parameter {name} is listed twice")
            parameters[str(name)] = _types(types, domain)
    if len(parameters) > MAX_PARAMETERS:
        raise fault(_line(action), f"an action has more than {MAX_PARAMETERS} parameters")
    terms = domain.constants | {n: _possible_types(t, domain) for n, t in parameters.items()}
    precondition = [
        literal
        for section in action.find_data("emptyor_pregd")
        for formula in _branches(section)
        for literal in _condition(formula, domain, terms)
    ]
    effect: list[Literal] = []
    cost: list[Decimal | Atom] = []
    for part in _effects(action):
        words = _words(part)
        if _branches(part)[0].data != "p_effect" or len(part.children) > 1:
            needs = ":non-deterministic" if words[0] == "oneof" else ":conditional-effects"
            raise unsupported(_line(part), f"({words[0]} ...) in an effect", needs)
        if change := next(part.find_data("num_effect"), None):
            cost.append(_cost(change, domain, terms))
        elif "=" in words:
            raise fault(_line(part), "an equality cannot be an effect")
        else:
            positive = words[0] != "not"
            atom = _atom(words if positive else words[1:], "predicate", domain.predicates, terms)
            effect.append(Literal(atom, positive))
    return Schema(parameters, tuple(precondition), tuple(effect), tuple(cost))


def _effects(node: Node) -> Iterator[Node]:
    for branch in _branches(node):
        yield from [branch] if branch.data == "c_effect" else _effects(branch)


def _condition(
    formula: Node, domain: Declarations, terms: Terms, positive: bool = True
) -> Iterator[Literal]:
    parts = _branches(formula)
    if len(formula.children) == 1:
        yield Literal(_atom(_words(formula), "predicate", domain.predicates, terms), positive)
    elif (head := str(formula.children[1])) == "not":
        yield from _condition(parts[0], domain, terms, not positive)
    elif head == "and" and (positive or len(parts) == 1):
        for part in parts:
            yield from _condition(part, domain, terms, positive)
    elif head == "and":
        raise unsupported(_line(formula), "(not (and ...))", _NEEDS["or"])
    else:
        raise unsupported(_line(formula), f"({head} ...)", _NEEDS.get(head, ":numeric-fluents"))


def _cost(change: Node, domain: Declarations, terms: Terms) -> Decimal | Atom:
    operator, target, *amount = _words(change)
    if (operator, target) == ("increase", TOTAL_COST) and amount[0] != TOTAL_COST:
        if amount[0].type == "NUMBER":
            return _number(amount[0])
        if amount[0].type == "NAME":
            return _atom(amount, "function", domain.functions, terms)
    what = f"a numeric effect other than (increase ({TOTAL_COST}) NUMBER-OR-FUNCTION)"
    raise unsupported(operator.line, what, ":numeric-fluents")


def _atom(words: list[Token], kind: str, signatures: Mapping[str, Signature], terms: Terms) -> Atom:
    name, *arguments = words
    atom = (_declared(name, kind, signatures), *map(str, arguments))
    if len(arguments) != (arity := len(signatures[name])):
        count = f"{arity} argument{'s' * (arity != 1)}"
        raise fault(name.line, f"{written(atom)}: {name} takes {count}")
    for term, wanted in zip(arguments, signatures[name], strict=True):
        _declared(term, "parameter" if term.startswith("?") else "object", terms)
        if wanted.isdisjoint(terms[term]):
            types = " or ".join(sorted(wanted))
            raise fault(term.line, f"{written(atom)}: {term} is not of type {types}")
    return atom


def _types(names: list[Token], domain: Declarations) -> frozenset[str]:
    return frozenset([_declared(name, "type", domain.parents) for name in names] or ["object"])


def _declared(name: Token, kind: str, known: Collection[str]) -> str:
    if name not in known:
        close = difflib.get_close_matches(str(name), sorted(known)[:2000], n=1)
        hint = f" (did you mean {close[0]}?)" if close else ""
        raise fault(name.line, f"the {kind} {name} is not declared{hint}")
    return str(name)


def _number(word: Token) -> Decimal:
    if word.count(".") > 1 or len(word) > MAX_DIGITS:
        raise fault(word.line, f"{word} is not a number of at most {MAX_DIGITS} digits")
    return Decimal(str(word))


def _typed(section: Node) -> Iterator[tuple[Token, list[Token]]]:
    """Each name of the section's `a b - t c`, with its type, its choice of types, or none."""
    typed_list = _branches(section)[0]
    items = iter(typed_list.children)
    names: list[Token] = []
    for item in items:
        if isinstance(item, Token) and item != "-":
            variable = typed_list.data == "typed_list_variable"
            names.append(item.update(value=f"?{item}") if variable else item)
        else:
            after = next(items)
            types = [after] if isinstance(after, Token) else _words(after)
            yield from ((name, types[1:] or types) for name in names)  # drop `either`
            names = []
    yield from ((name, []) for name in names)


def _words(node: Node) -> list[Token]:
    """The words under a node, in order, without brackets. A variable gets back its `?`."""
    words: list[Token] = []
    for index, child in enumerate(node.children):
        if not isinstance(child, Token):
            words += _words(child)
        elif child.type == "NAME" and index > 1 and node.data in ("atomic_formula_term", "f_head"):
            words.append(child.update(value=f"?{child}"))
        elif child.type not in ("LPAR", "RPAR"):
            words.append(child)
    return words


def _branches(node: Node) -> list[Node]:
    return [child for child in node.children if not isinstance(child, Token)]


def _sections(tree: Node) -> dict[str, list[Node]]:
    sections = defaultdict(list)
    for section in _branches(tree):
        sections[str(section.data)].append(section)
    return sections


def _line(node: Node) -> int | None:
    return _words(node)[0].line
