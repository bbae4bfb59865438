from heapq import heappop, heappush


def costs(edges: list[list[tuple[int, int]]]) -> dict[int, int]:
    best = {0: 0}
    heap = [(0, 0)]
    while heap:
        cost, node = heappop(heap)
        if cost > best[node]:
            continue
        for after, weight in edges[node]:
            total = cost + weight
            if after not in best or total < best[after]:
                best[after] = total
                heappush(heap, (total, after))
    return best


n = 200000
found = costs([[((i * k * 31 + k * 7919) % n, i * k % 97 + 1) for k in range(1, 5)] for i in range(n)]).values()
print(len(found), sum(found), sep="\n")
