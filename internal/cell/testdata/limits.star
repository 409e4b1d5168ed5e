# The tests set the memory limit to 400 MiB.
def forever(n):
    return forever(n + 1)
forever(0)  #! ^RecursionError: calls are nested more than 3000 deep
---
def down(n):
    return 0 if n == 0 else 1 + down(n - 1)
check(down(2000), 2000)
---
def by_key(x):
    return sorted([x], key=by_key)
by_key(0)  #! ^RecursionError
---
[0] * 1000000000  #! a list of length 1000000000 needs about 64 GB of memory, and the limit is
---
1000000000 * "ab"  #! a string of length 2000000000 needs
---
xs = [0]
xs *= 1 << 40  #! needs about
---
list(range(1 << 40))  #! a list of 1099511627776 numbers needs
---
xs += range(1 << 40)  #! needs about
---
for i in range(1 << 40):
    if i == 3:
        break
check((i, xs), (3, [0]))
---
n = 3
while True:
    n = n * n  #! bits is too large
---
pow(10, 10000000000)  #! bits is too large
---
text = "ab"
while True: text += text  #! letting the variables grow further needs
---
text = None
check(1 + 1, 2)
---
loop = [1]
loop.append({"self": loop})
print(loop)
loop
#> ^\[1, {"self": \[...\]}\]\n\[1, {"self": \[...\]}\]
---
json.dumps(loop)  #! cycle
---
loop == [1, {"self": loop}]  #! recursion depth
---
table([loop], columns=["a", "b"])  #! got dict
---
deep = ()
for i in range(100000):
    deep = (deep,)
deep
#> ^\(+\.\.\.\)
---
deep == (deep,)  #! recursion depth
---
str(deep)  #! nested more than 3000 deep
---
"%s" % deep  #! nested more than 3000 deep
---
wide = ("a",)
for i in range(60):
    wide = (wide, wide)
wide
#> \.\.\.\)
---
print(wide)  #! too many to write out
---
"{}".format(wide)  #! too many to write out
---
long = "a" * 1000000
"".join([long] * 100000)  #! a string of length 100000000000 needs
---
long.replace("a", long)  #! needs about
---
list(range(100000))
#> 998, 999, \.\.\.\]
---
traces([[0] * 1000000] * 1000000)  #! 1000000 lists of 1000000 numbers needs
