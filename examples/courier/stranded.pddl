; No street leaves the island, so only one parcel can get there.
(define (problem stranded)
  (:domain courier)
  (:objects depot market island - place
            tea rope - parcel)
  (:init (here depot) (at tea depot) (at rope market)
         (street depot market) (= (minutes depot market) 4)
         (street market depot) (= (minutes market depot) 4)
         (street market island) (= (minutes market island) 30)
         (= (total-cost) 0))
  (:goal (and (at tea island) (at rope island)))
  (:metric minimize (total-cost)))
