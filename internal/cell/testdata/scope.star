# A function sees later definitions and later reassignments.
def scaled(x):
    return helper(x) * factor
---
def helper(x):
    return x + 1
factor = 2
check(scaled(1), 4)
factor = 3
check(scaled(1), 6)
---
# So it does inside one loop, and so does its own name.
for factor in [10, 20]:
    check(scaled(0), factor)
def count(n):
    return 0 if n == 0 else 1 + count(n - 1)
plain = count
count = lambda n: 100
check(plain(5), 101)
---
(a, b), [c] = (1, 2), [3]
a += 10
a *= 2
a %= 7
while c:
    c -= 1
    if c == 1:
        def late():
            return b
check((a, late()), (1, 2))
---
# A function's and a comprehension's names are their own.
def local():
    a = 5
    return [b for b in [a]]
check((local(), a, b), ([5], 1, 2))
---
# Values stay mutable, and what ran before an error stays done.
items = [1]
---
items.append(2)
kept = 1
1 // 0  #! division by zero
kept = 2
---
check((items, kept), ([1, 2], 1))
---
6 * 7
#> ^42\n$
---
_ + 1
#> ^43\n$
---
"quiet";  # a semicolon hides the value
#> ^$
---
None
#> ^$
---
{"a": (1,), "b": set([2]), "c": "text"}
#> ^{"a": \(1,\), "b": set\(\[2\]\), "c": "text"}
---
print("a", 1, [2], sep="|", end="!")
display("b", None)
input("name?")
#> ^a\|1\|\[2\]!"b"\n"answer to name\?"
---
sum = 3
%who
#> \nsum +int +3\n
---
def range(n):
    return ["mine"]
for word in range(3):
    check(word, "mine")
---
%reset
%who
sum([1, 2])
#> ^There are no variables.\n3
