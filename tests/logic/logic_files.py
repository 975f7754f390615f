"""Made-up logic files for the tests of lint, merge and diff."""

import random

from tests.support import logic, write_yaml


def solution(depth, **more):
    return {"DepthU": depth, "WorkGroup": [16, 16, 1], **more}


def library(*entries, **options):
    """A logic file from `(size, solution, score)`, where a size may be just M and a solution just its DepthU."""
    solutions, table = [], []
    for size, kernel, score in entries:
        kernel = solution(kernel) if isinstance(kernel, int) else kernel
        if kernel not in solutions:
            solutions.append(kernel)
        table.append([[size, 8, 1, 8] if isinstance(size, int) else size, [solutions.index(kernel), score]])
    return logic(table, [kernel | {"SolutionIndex": n} for n, kernel in enumerate(solutions)], **options)


def choices(value):
    """M, DepthU and score of each entry."""
    return [(size[0], value[5][position]["DepthU"], score) for size, (position, score) in value[7]]


def best_scores(value, *keys):
    """The best score for each M, N, batch and K, and each value of these keys of the solution."""
    best = {}
    for size, (position, score) in value[7]:
        key = (*size[:4], *(value[5][position].get(key) for key in keys))
        best[key] = max(score, best.get(key, score))
    return best


def write_libraries(folder, *, seed):
    """Many files of few distinct values, so that twins, repeats, duplicates and unused solutions all occur."""
    pick = random.Random(seed).choice
    values = {}
    for number in range(150):
        solutions = [
            solution(pick([8, 16, 32]), LdcEqualsLdd=pick([True, False]), SolutionIndex=pick(range(4)))
            for _ in range(pick(range(1, 6)))
        ]
        table = [
            [
                [pick(range(1, 5)), 8, 1, 8, *pick([[], [], [9] * 4, [7] * 4])],
                [pick(range(len(solutions))), pick([200, 300.5, 400.0])],
            ]
            for _ in range(pick(range(9)))
        ]
        values[f"{number}.yaml"] = logic(table, solutions)
        write_yaml(f"{folder}/{number}.yaml", values[f"{number}.yaml"], pick([None, False, True]))
    return values
