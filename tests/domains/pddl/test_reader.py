from contextlib import suppress
from random import Random

import pytest

from surefoot import InputError, solve
from surefoot.domains.pddl import Planning

LOADED = "(not (loaded)))\n"
REQUIRED = "(:requirements :strips :typing :negative-preconditions :equality :action-costs)"


@pytest.mark.parametrize(
    "requirement",
    [":adl", ":fluents", ":conditional-effects", ":durative-actions", ":preferences", ":made-up"],
)
def test_any_other_requirement_is_refused_by_name(courier, requirement):
    with pytest.raises(InputError, match=f"domain line 3: {requirement} is not supported"):
        courier("rounds", (":typing", requirement))
    with pytest.raises(InputError, match=f"problem line 3: {requirement} is not supported"):
        courier("rounds", ("(:domain courier)", f"(:domain courier) (:requirements {requirement})"))


@pytest.mark.parametrize(
    ("old", "new", "requirement"),
    [
        (LOADED, "(or (loaded)))", ":disjunctive-preconditions"),
        (LOADED, "(not (and (loaded) (here ?p))))", ":disjunctive-preconditions"),
        (LOADED, "(exists (?y) (carrying ?y)))", ":existential-preconditions"),
        (LOADED, "(forall (?y) (carrying ?y)))", ":universal-preconditions"),
        (LOADED, "(< (total-cost) 9))", ":numeric-fluents"),
        (LOADED, "(= (total-cost) 9))", ":numeric-fluents"),
        ("(here ?to)", "(when (loaded) (here ?to))", ":conditional-effects"),
        ("(here ?to)", "(forall (?y) (here ?y))", ":conditional-effects"),
        ("(here ?to)", "(oneof (loaded) (here ?to))", ":non-deterministic"),
        ("(here ?to)", "(probabilistic 0.5 (here ?to))", ":probabilistic-effects"),
        ("(increase (total-cost) 1)", "(decrease (total-cost) 1)", ":numeric-fluents"),
        ("(increase (total-cost) 1)", "(increase (total-cost) (- 1))", ":numeric-fluents"),
        ("(increase (total-cost) 1)", "(increase (minutes ?p ?p) 1)", ":numeric-fluents"),
        ("(:action ride", "(:durative-action ride", ":durative-actions"),
        ("(:action ride", "(:derived (loaded) (and)) (:action ride", ":derived-predicates"),
        ("(here depot)", "(at 10 (here depot))", ":timed-initial-literals"),
        ("(at tea harbour)", "(preference p (at tea harbour))", ":preferences"),
        ("minimize", "maximize", ":numeric-fluents"),
    ],
)
def test_a_feature_that_is_used_undeclared_is_refused_by_name(courier, old, new, requirement):
    with pytest.raises(InputError, match=f"line [0-9]+: .* needs {requirement}, which is not"):
        courier("rounds", (old, new))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("(here ?to)", "(heer ?to)", "domain line 15: the predicate heer is not declared (did you"),
        ("(here ?to)", "(here ?too)", "line 15: the parameter ?too is not declared"),
        ("(here ?to)", "(here depot)", "line 15: the object depot is not declared"),
        ("(here ?to)", "(here ?to ?to)", "line 15: (here ?to ?to): here takes 1 argument"),
        ("(at tea depot)", "(at depot tea)", "line 6: (at depot tea): depot is not of type parcel"),
        ("(at rope depot)", "(at rope tea)", "line 12: (at rope tea): tea is not of type place"),
        ("tea rope - parcel", "tea rope", "line 6: (at tea depot): tea is not of type parcel"),
        ("(at ?x ?p) (not", "(at ?p ?x) (not", "line 19: (at ?p ?x): ?p is not of type parcel"),
        ("(here ?to)", "(= ?to ?from)", "line 15: an equality cannot be an effect"),
        ("(here ?to)", "(here ?to", "domain line 2: a ( is never closed"),
        ("(here ?to)", "(here ?to 7)", 'line 15: unexpected "7" at column'),
        ("(?from ?to - place)", "(?to ?to - place)", "line 13: the parameter ?to is listed twice"),
        ("action deliver", "action ride", "line 22: the action ride is defined twice"),
        ("rope - parcel", "rope - parsel", "problem line 5: the type parsel is not declared"),
        (
            "(at tea harbour)",
            "(at tee harbour)",
            "the object tee is not declared (did you mean tea",
        ),
        ("(at tea harbour)", "(at ?x harbour)", "problem line 12: the parameter ?x is not"),
        ("(here depot)", "(here depot) (not (here depot))", "(here depot) is both true and false"),
        ("(here depot)", "(= (minutes depot market) 3)", "is given two values"),
        ("market) 4)", "market) -4)", 'problem line 8: unexpected "-4"'),
        ("market) 4)", "market) 4.0.1)", "4.0.1 is not a number"),
        ("market) 4)", f"market) {'9' * 99})", "is not a number of at most 15 digits"),
        ("(:domain courier)", "(:domain taxi)", "is for the domain taxi, not courier"),
        ("(:goal (and (at tea harbour) (at rope depot)))", "", "exactly one (:goal ...)"),
        ("(total-cost)))\n", "(total-cost))))\n", "problem line 13: a ) closes nothing"),
        ("(define (problem", "(define (domain", "expected (define (problem NAME) ...)"),
        ("(:metric", "(define (domain x)) (:metric", "line 13: a second (define ...) starts"),
        pytest.param(
            "(:types",
            "(:types " + " ".join(f"t{n}" for n in range(1000)),
            "1,000 types",
            id="types",
        ),
        pytest.param("tea", "t" * 129, "longer than 128 characters", id="long"),
        pytest.param("(here depot)", "(" * 10**5, "nested more than 64 deep", id="deep"),
        pytest.param("(here depot)", " " * 2**22, "larger than the limit of 4 MB", id="large"),
    ],
)
def test_a_fault_is_named_with_its_line(courier, old, new, message):
    with pytest.raises(InputError) as caught:
        courier("rounds", (old, new))
    assert message in str(caught.value)


@pytest.mark.parametrize(
    "changes",
    [
        [("depot", "DePot"), ("(define", "(DEFINE"), (":action ", ":ACTION "), ("?to", "?TO")],
        [("\n", "\r")],
        [("(define", 'My task (draft)\n```pddl\n(in-package "PDDL") (define')],
        [("4)", "４）")],
        [("\n", " ; a comment ) with (:requirements :adl\r\n")],
        [(" - ", "\u00a0–\t")],
        [(REQUIRED, "")],
        [(REQUIRED, "(:requirements)")],
        [("(:types place parcel)", ""), ("- number)", ") (:types place parcel - object)")],
        [("(here ?to) (increase", "(and (and (here ?to))) (increase")],
        [("(street ?from ?to) (not", "(and (not (not (street ?from ?to)))) (not")],
        [("(here depot)", "(here depot) (here depot) (not (loaded))")],
        [("tea rope - parcel", "tea - parcel rope tea - parcel")],
    ],
)
def test_other_spellings_give_the_same_task(courier, changes):
    assert courier("rounds", *changes).task == courier("rounds").task


def plan_of(domain, problem):
    task = Planning(f"(define (domain d) {domain})", f"(define (problem p) (:domain d) {problem})")
    result = solve(task, strategy="astar")
    assert result.certified
    return result.answer


def test_an_action_may_leave_out_its_parameters_precondition_or_effect():
    actions = "(:action idle :parameters () :precondition () :effect ()) (:action go :effect (p))"
    assert plan_of(f"(:predicates (p)) {actions} (:action x)", "(:goal (p))") == ["(go)"]


def test_a_grounding_that_would_explode_is_refused_before_it_starts():
    domain = "(:predicates (p)) (:action a :parameters (?a ?b ?c ?d ?e ?f ?g) :effect (p))"
    with pytest.raises(InputError, match=r"action a, .* limit of 1,000,000 ground actions"):
        plan_of(domain, "(:objects a b c d e f g h i j) (:goal (p))")


def test_types_are_inherited_from_every_parent():
    domain = """(:types car boat - vehicle duck - car duck - boat) (:predicates (wet ?x) (dry ?x))
        (:action sail :parameters (?x - boat) :effect (wet ?x))
        (:action park :parameters (?x - (either car duck)) :effect (dry ?x))"""
    objects = "(:objects d - duck c - car)"
    assert len(plan_of(domain, f"{objects} (:goal (and (wet d) (dry d) (dry c)))")) == 3
    assert plan_of(domain, f"{objects} (:goal (wet c))") is None


def test_goals_may_be_empty_negative_or_equalities():
    domain = "(:constants a b) (:predicates (p)) (:action off :effect (not (p)))"
    assert plan_of(domain, "(:init (p)) (:goal (and))") == []
    assert plan_of(domain, "(:init (p)) (:goal (and (not (p)) (= a a)))") == ["(off)"]
    assert plan_of(domain, "(:init) (:goal (= a b))") is None


def test_words_of_the_language_may_be_names():
    domain = """(:types number) (:predicates (at ?object - number) (preference))
        (:action increase :parameters (?domain - number) :effect (and (at ?domain) (preference)))"""
    assert plan_of(domain, "(:objects problem - number) (:goal (at problem))") == [
        "(increase problem)"
    ]


def test_a_damaged_file_is_refused_or_solved_but_never_crashes(courier):
    dice, task = Random(0), courier("rounds")
    read = 0
    for _ in range(400):
        texts = {"domain": task.domain, "problem": task.problem}
        key = dice.choice(list(texts))
        words = texts[key].replace("(", " ( ").replace(")", " ) ").split(" ")
        words[dice.choice([i for i, w in enumerate(words) if w.strip("()\n")])] = dice.choice(words)
        with suppress(InputError):
            result = solve(Planning.from_puzzle({**texts, key: " ".join(words)}))
            assert result.certified
            read += 1
    assert read > 20


def test_a_parameter_may_be_wider_than_the_argument_that_it_fills():
    domain = """(:types car boat - vehicle) (:predicates (afloat ?x - boat) (gone ?x - vehicle))
        (:action go :parameters (?x - vehicle) :precondition (afloat ?x) :effect (gone ?x))"""
    assert plan_of(domain, "(:objects b - boat) (:init (afloat b)) (:goal (gone b))") == ["(go b)"]
