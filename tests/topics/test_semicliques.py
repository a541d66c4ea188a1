import random
from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import ceil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cooc_graph import Settings, parallel
from cooc_graph.ragged import Ragged
from cooc_graph.topics import semicliques, walk
from cooc_graph.topics.collection import kept_sets, new_collection, offer
from cooc_graph.topics.semicliques import find_semicliques

connectivities = st.sampled_from([0.5, 0.56, 0.6, 0.75, 1.0])


def random_graph(size, density, seed):
    rng = random.Random(seed)
    graph = [set() for _ in range(size)]
    for a, b in combinations(range(size), 2):
        if rng.random() < density:
            graph[a].add(b)
            graph[b].add(a)
    return graph


graphs = st.builds(random_graph, st.integers(1, 30), st.floats(0.05, 0.9), st.integers(0, 1000))


def mined(graph, seeds=None, preset="paper", **settings):
    neighbors = Ragged.from_rows([sorted(others) for others in graph])
    seeds = np.arange(len(graph)) if seeds is None else np.array(seeds)
    sets = find_semicliques(neighbors, np.ones(len(neighbors.values)), seeds, Settings.of(preset, **settings))
    return [frozenset(sets.row(i).tolist()) for i in range(sets.height())]


def connected(graph, members, share):
    needed = ceil(Fraction(str(share)) * (len(members) - 1))
    return all(len(graph[member] & members) >= needed for member in members)


def additions(graph, members, share):
    near = set().union(*(graph[member] for member in members)) - members
    return [term for term in sorted(near) if connected(graph, members | {term}, share)]


def overlap(first, second):
    return 2 * len(first & second) > min(len(first), len(second))


def slow_offer(kept, new):
    rivals = [old for old in kept if overlap(old, new)]
    if len(new) < 3 or any(len(old) >= len(new) for old in rivals):
        return False
    kept[:] = [old for old in kept if old not in rivals] + [new]
    return True


def slow_walk(graph, seed, share, choose):
    members = frozenset([seed])
    while choices := additions(graph, members, share):
        members |= {choose(choices)}
    return members


@given(graphs, connectivities, st.booleans(), st.booleans())
def test_sets_are_connected_maximal_and_apart(graph, share, greedy, weighted):
    sets = mined(graph, connectivity=share, failures=5, greedy=greedy, weighted=weighted)
    for members in sets:
        assert len(members) >= 3
        assert connected(graph, members, share)
        assert not additions(graph, members, share)
    assert not any(overlap(first, second) for first, second in combinations(sets, 2))


@given(graphs, connectivities, st.integers(3, 9))
def test_bounded_walks_give_distinct_connected_sets(graph, share, size):
    sets = mined(graph, preset="default", connectivity=share, max_size=size, failures=4)
    assert len(set(sets)) == len(sets)
    assert all(3 <= len(members) <= size and connected(graph, members, share) for members in sets)


@given(graphs, connectivities)
def test_the_greedy_walk_takes_the_highest_degree(graph, share):
    expected = slow_walk(graph, 0, share, lambda choices: max(choices, key=lambda term: len(graph[term])))
    assert mined(graph, [0], connectivity=share, greedy=True) == [expected] * (len(expected) >= 3)


def test_a_random_walk_draws_uniformly():
    graph = random_graph(11, 0.5, seed=1)

    def chances(members):
        choices = additions(graph, members, 0.6)
        ends = Counter() if choices else Counter({members: 1.0})
        for term in choices:
            ends.update({end: chance / len(choices) for end, chance in chances(members | {term}).items()})
        return ends

    neighbors = Ragged.from_rows([sorted(others) for others in graph])
    needed = np.array([ceil(Fraction(3, 5) * size) for size in range(20)])
    terrain = walk.Terrain(neighbors, np.ones(len(neighbors.values), np.float32), needed, 2, walk.UNIFORM, 9)
    jobs = np.column_stack([np.zeros(20_000, int), np.random.default_rng(0).integers(2**63, size=20_000)])
    seen = Counter(frozenset(path[path >= 0].tolist()) for path in semicliques._paths(jobs, terrain, 1))
    expected = chances(frozenset([0]))
    assert len(expected) > 3
    assert {end: count / 20_000 for end, count in seen.items()} == pytest.approx(dict(expected), abs=0.012)


@given(st.lists(st.frozensets(st.sampled_from([*range(8), *range(64, 70)]), min_size=3, max_size=9), max_size=40))
def test_the_collection_agrees_with_a_list(offered):
    expected = []
    for members in offered:
        slow_offer(expected, members)
    laid_out = np.array([value for members in offered for value in (len(members), *members)], np.int32)
    sets = kept_sets(offer(laid_out, new_collection(70)))
    assert [frozenset(sets.row(i).tolist()) for i in range(sets.height())] == expected


def test_counts_and_sizes_agree_with_mining_one_seed_at_a_time():
    graph, rng, kept = random_graph(150, 0.09, seed=1), random.Random(0), []
    for seed in rng.sample(range(150), 150):
        failed = 0
        while failed < 20:
            failed = 0 if slow_offer(kept, slow_walk(graph, seed, 0.6, rng.choice)) else failed + 1
    sets = mined(graph, failures=20)
    assert len(sets) == pytest.approx(len(kept), rel=0.06)
    assert np.mean([len(members) for members in sets]) == pytest.approx(np.mean([len(m) for m in kept]), rel=0.03)


def test_connectivity_is_exact():
    # In floats, 0.56 * 25 is above 14. Term 0 touches 14 of a clique of 25.
    graph = [set(range(1, 15))] + [set(range(0 if term < 15 else 1, 26)) - {term} for term in range(1, 26)]
    assert mined(graph, connectivity=0.56) == [frozenset(range(26))]


def test_a_dense_block_of_a_thousand_terms_is_one_topic():
    assert mined([set(range(1000)) - {term} for term in range(1000)], seeds=range(20)) == [frozenset(range(1000))]


@pytest.mark.parametrize("preset", ["paper", "default"])
def test_one_seed_gives_one_result_at_any_thread_count(preset):
    graph = random_graph(400, 0.08, seed=2)

    def on(threads, seed):
        with parallel.using(threads):
            return mined(graph, preset=preset, failures=5, seed=seed)

    assert on(1, seed=7) == on(2, seed=7) == on(5, seed=7) != on(2, seed=8)
