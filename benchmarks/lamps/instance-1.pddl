(define (problem three) (:domain lamps)
  (:objects a b c)
  (:init (lit a) (wired a b) (wired b c))
  (:goal (and (lit c))))
