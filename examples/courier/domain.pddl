; A courier with room for one parcel rides along one-way streets. Riding costs minutes.
(define (domain courier)
  (:requirements :strips :typing :negative-preconditions :equality :action-costs)
  (:types place parcel)
  (:predicates (street ?from ?to - place)
               (here ?p - place)
               (at ?x - parcel ?p - place)
               (carrying ?x - parcel)
               (loaded))
  (:functions (total-cost) (minutes ?from ?to - place) - number)

  (:action ride
    :parameters (?from ?to - place)
    :precondition (and (here ?from) (street ?from ?to) (not (= ?from ?to)))
    :effect (and (not (here ?from)) (here ?to) (increase (total-cost) (minutes ?from ?to))))

  (:action collect
    :parameters (?x - parcel ?p - place)
    :precondition (and (here ?p) (at ?x ?p) (not (loaded)))
    :effect (and (not (at ?x ?p)) (carrying ?x) (loaded) (increase (total-cost) 1)))

  (:action deliver
    :parameters (?x - parcel ?p - place)
    :precondition (and (here ?p) (carrying ?x))
    :effect (and (not (carrying ?x)) (not (loaded)) (at ?x ?p) (increase (total-cost) 1))))
