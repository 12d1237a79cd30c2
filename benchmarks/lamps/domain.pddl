; A task that both planners read, for --quick.
(define (domain lamps)
  (:predicates (lit ?lamp) (wired ?from ?to))
  (:action light
    :parameters (?from ?to)
    :precondition (and (lit ?from) (wired ?from ?to))
    :effect (lit ?to)))
