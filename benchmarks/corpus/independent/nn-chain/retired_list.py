"""exceeds: each candidate is looked up in a list of up to n merged clusters, at every step."""


def nn_chain(distances, method):
    table = distances.tolist()
    n = len(table)
    how_many = [1] * n
    retired = []
    chain = []
    todo = []
    while len(retired) < n - 1:
        left = []
        for k in range(n):  # costly
            if k not in retired:  # costly
                left.append(k)
        if not chain:
            chain.append(left[0])
        me = chain[-1]
        left.remove(me)
        you = min(left, key=table[me].__getitem__)
        if len(chain) == 1 or table[me][you] < table[me][chain[-2]]:
            chain.append(you)
            continue
        chain.pop()
        you = chain.pop()
        left.remove(you)
        h = table[me][you]
        a, b = how_many[me], how_many[you]
        for k in left:
            x, y, c = table[me][k], table[you][k], how_many[k]
            if method == "single":
                z = x if x < y else y
            if method == "complete":
                z = x if x > y else y
            if method == "average":
                z = (a * x + b * y) / (a + b)
            if method == "ward":
                z = abs(((a + c) * x * x + (b + c) * y * y - c * h * h) / (a + b + c)) ** 0.5
            table[me][k] = table[k][me] = z
        how_many[me] = a + b
        retired.append(you)
        todo.append((h, len(todo), me, you))

    boss = [None] * n
    total = [1] * n
    result = []
    for h, _, me, you in sorted(todo):
        while boss[me] is not None:
            me = boss[me]
        while boss[you] is not None:
            you = boss[you]
        boss[me] = boss[you] = len(boss)
        boss.append(None)
        total.append(total[me] + total[you])
        result.append([me, you, h, total[-1]])
    return result
