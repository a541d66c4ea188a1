import random
from datetime import date, datetime, timedelta

import polars as pl
import pytest
from typer.testing import CliRunner

from cooc_graph import jobs
from cooc_graph.cli.app import app
from tests.analysis.brute_force import BruteForce
from tests.explore import planted


def generated():
    """The planted texts, with a field of each type, values that are missing, blanks, and no dates in a summer."""
    chance, rows = random.Random(1), []
    for number, row in enumerate(planted.documents()[:480]):
        day = date.fromisoformat(row["date"]) if "date" in row else None
        rows.append(
            {
                "id": row["id"],
                "text": " " if number % 50 == 49 else row["text"],
                "date": None if day and day.year == 2020 and day.month in (7, 8) else day,
                "desk": row["desk"],
                "rating": chance.choice([1, 2, 3, 4, 5, None]),
                "price": round(chance.uniform(-5, 50), 1),
                "model": chance.choice(["Black  Dot", "Black  Dot", "black dot", "White", "a|b", "=1+1", "name", None]),
                "shelves": chance.sample(["top", "middle", "low"], chance.randrange(3)) or None,
                "paid": chance.random() < 0.3,
                "seen": datetime(2022, 1, 1) + timedelta(hours=7 * number),
                "x > y?": chance.choice(["yes", "no"]),
            }
        )
    return pl.DataFrame(rows)


@pytest.fixture(scope="module")
def brute(emptied):
    with pytest.MonkeyPatch.context() as patch, emptied(patch) as store:
        jobs.run(store, generated(), branching=(4, 2))
        yield BruteForce(store, generated())


@pytest.fixture(scope="module")
def store(brute):
    return brute.store


@pytest.fixture(scope="module")
def command(store, neo4j_server):
    """Runs a command on the generated corpus, in this process. Errors are raised."""

    def run(*args, **env):
        env = {"COOC_GRAPH_URI": neo4j_server.uri, "COLUMNS": None} | env
        result = CliRunner().invoke(app, list(map(str, args)), env=env, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result

    return run
