import sys

counts: dict[str, int] = {}
with open(sys.argv[1]) as file:
    for line in file:
        for word in line.lower().split():
            counts[word] = counts.get(word, 0) + 1
for word, n in sorted(counts.items(), key=lambda pair: -pair[1])[:5]:
    print(word, n)
