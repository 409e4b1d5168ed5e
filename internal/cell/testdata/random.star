first = [random.random() for i in range(3)]
random.seed(2)
check(random.random() in first, False)
random.seed(1)
check([random.random() for i in range(3)], first)
---
# Each bound is 4 standard errors of 10,000 draws.
xs = [random.gauss(10, 2) for i in range(10000)]
check(abs(sum(xs) / 10000 - 10) < 0.08, True)
check(abs(sum([pow(x - 10, 2) for x in xs]) / 10000 - 4) < 0.23, True)
xs = [random.uniform(-1, 3) for i in range(10000)]
check((min(xs) >= -1, max(xs) < 3, abs(sum(xs) / 10000 - 1) < 0.047), (True, True, True))
---
check(sorted(set([random.randint(-1, 1) for i in range(100)])), [-1, 0, 1])
check(sorted(set([random.choice(range(3)) for i in range(100)])), [0, 1, 2])
xs = list(range(50))
random.shuffle(xs)
check((xs == list(range(50)), sorted(xs)), (False, list(range(50))))
---
random.randint(2, 1)  #! b must be at least a
---
random.choice([])  #! the list is empty
---
for x in xs:
    random.shuffle(xs)  #! during iteration
