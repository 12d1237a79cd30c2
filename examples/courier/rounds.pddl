; The direct street to the harbour makes the shortest plan, but not the cheapest.
(define (problem rounds)
  (:domain courier)
  (:objects depot market harbour - place
            tea rope - parcel)
  (:init (here depot) (at tea depot) (at rope harbour)
         (street depot harbour) (= (minutes depot harbour) 20)
         (street depot market) (= (minutes depot market) 4)
         (street market harbour) (= (minutes market harbour) 5)
         (street harbour depot) (= (minutes harbour depot) 8)
         (= (total-cost) 0))
  (:goal (and (at tea harbour) (at rope depot)))
  (:metric minimize (total-cost)))
