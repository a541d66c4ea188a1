"""Our time beside a yardstick's, in the same run. A row is: work, our seconds, the yardstick's, the ratio, any target.

Run it on a quiet machine, after one `cooc-graph demo`, so that the jars are cached and the kernels compiled.
"""

import gzip
import json
import time
from functools import cache
from pathlib import Path
from statistics import median

from bench import Bench, Finished, cli, main, python, row
from queries import BARE_SCRIPT

from cooc_graph import Store, fit
from cooc_graph.store.server import PrivateServer

TIMED = Path(__file__).with_name("timed.py")
REPEATS = 3
IDLE_SECONDS = 10  # In which a new server warms itself up.
AROUND = ["network", "oil", "water", "market", "satellite"]


@cache
def lda_seconds(bench: Bench, folder: Path) -> float:
    bench.stop_servers()
    return float(python(bench.tools / "peer_topics.py", "lda", folder, folder / "lda.jsonl", 100).output.split()[0])


def whole(bench: Bench, path: Path) -> Path:
    """A folder in which all of `path` is the training half."""
    folder = bench.scratch / f"whole-{path.name}"
    folder.mkdir(exist_ok=True)
    (folder / "train.jsonl").write_bytes(gzip.decompress(path.read_bytes()))
    return folder


def new_run(bench: Bench, *paths: Path) -> Finished:
    return cli("run", *paths, "--workspace", bench.workspace())


def run_and_query(bench: Bench, *paths: Path) -> tuple[float, float]:
    """The seconds until `run` ends, and until the server that it leaves starting has answered a command."""
    workspace = bench.workspace()
    ran = cli("run", *paths, "--workspace", workspace).seconds
    return ran, ran + cli("topics", "--workspace", workspace).seconds


@cache
def stored_arxiv(bench: Bench) -> tuple[Path, Finished]:
    """A workspace with all of arXiv, and the `run` that made it."""
    workspace = bench.workspace(lasting=True)
    return workspace, cli("run", *bench.arxiv, "--workspace", workspace)


def settle(workspace: Path) -> None:
    """Wait until the server has nothing left to do in the background."""
    with Store(workspace) as store:
        store.read("CALL db.awaitIndexes(600)")
    time.sleep(IDLE_SECONDS)


def verdict(target: float | None, is_met: bool) -> str:
    return "" if target is None else f"target {target:g}: {'met' if is_met else 'missed'}"


def faster(work: str, seconds: float, peer: float, target: float | None = None) -> None:
    ratio = peer / seconds
    row(work, seconds, peer, f"{ratio:.1f} times as fast", verdict(target, ratio >= (target or 0)))


def share(work: str, seconds: float, yardstick: float, of: str, target: float | None = None) -> None:
    ratio = seconds / yardstick
    row(work, seconds, yardstick, f"{ratio:.2f} times {of}", verdict(target, ratio <= (target or 0)))


def against_run(bench: Bench, work: str, *command: object, target: float | None = None) -> None:
    workspace, ran = stored_arxiv(bench)
    share(work, cli(*command, "--workspace", workspace).seconds, ran.seconds, "a new run", target)


def against_bare_script(workspace: Path, work: str, commands: list[list]) -> None:
    """The median of `commands`. They and the script take turns, so that both see the same machine."""
    server = PrivateServer(workspace)
    login = {"URI": server.bolt_address, "PASSWORD": server.password}
    pairs = [(cli(*command, "--workspace", workspace), python("-c", BARE_SCRIPT, env=login)) for command in commands]
    ours, bare = ([finished.seconds for finished in some] for some in zip(*pairs, strict=True))
    share(f"{work} ({', '.join(f'{seconds:.1f}' for seconds in ours)})", median(ours), median(bare), "a bare script", 4)


def quality(bench: Bench) -> None:
    """the judge's scores for the defaults and for LDA with 100 topics"""
    for corpus in ("newsgroups", "reuters21578", "german-news"):
        folder = bench.half(corpus)
        topics = fit(folder / "train.jsonl", themes=False).topics
        (folder / "ours.jsonl").write_text("".join(json.dumps({"terms": topic.terms}) + "\n" for topic in topics))
        lda_seconds(bench, folder)
        for tool in ("ours", "lda"):
            row(corpus, tool, python(bench.tools / "judge_topics.py", "score", folder / f"{tool}.jsonl", folder).json())


def halves(bench: Bench) -> None:
    """`fit` and `run` on the judge's training halves, against LDA with 100 topics"""
    for corpus, targets in ("newsgroups", (4, 2.5)), ("reuters21578", (None, None)):
        folder = bench.half(corpus)
        peer = lda_seconds(bench, folder)
        fits = [python(TIMED, "fit", folder / "train.jsonl").json()["seconds"] for _ in range(REPEATS)]
        faster(f"fit, half of {corpus}", median(fits), peer, 12)
        runs = zip(*(run_and_query(bench, folder / "train.jsonl") for _ in range(REPEATS)), strict=True)
        for work, seconds, target in zip(("run", "run and a first query"), runs, targets, strict=True):
            faster(f"{work}, half of {corpus}", median(seconds), peer, target)


def newsgroups(bench: Bench) -> None:
    """`run` on all of newsgroups, against LDA with 100 topics"""
    path = bench.data / "newsgroups.jsonl.gz"
    faster("run, newsgroups", new_run(bench, path).seconds, lda_seconds(bench, whole(bench, path)))


def mining(bench: Bench) -> None:
    """`mine` under the paper preset with L = 40, on newsgroups, against the baseline miner"""
    bench.stop_servers()
    edges = bench.scratch / "edges.csv"
    ours = python(TIMED, "mine", bench.data / "newsgroups.jsonl.gz", edges).json()
    peer = python(bench.tools / "baseline_miner.py", edges).json()
    faster("mine, as published", ours["seconds"], peer["seconds"], 20)
    for measure in ("topics", "mean_size"):
        row(measure, ours[measure], peer[measure], f"{ours[measure] / peer[measure] - 1:+.1%}")


def arxiv(bench: Bench) -> None:
    """`run` on all ten parts of arXiv, against ten times LDA's time for one"""
    peer = len(bench.arxiv) * lda_seconds(bench, whole(bench, bench.arxiv[0]))
    faster("run, all of arXiv", stored_arxiv(bench)[1].seconds, peer, 12)


def stored(bench: Bench) -> None:
    """the commands that follow a `run` on all of arXiv"""
    workspace, _ = stored_arxiv(bench)
    settle(workspace)
    against_run(bench, "report", "report", bench.scratch / "report.html", target=0.25)
    against_run(bench, "evaluate", "evaluate", target=0.25)
    against_run(bench, "mine again", "mine", target=0.7)

    lines = [line for path in bench.arxiv for line in gzip.decompress(path.read_bytes()).splitlines(keepends=True)]
    later = lines[-(len(lines) // 100 + 10 * REPEATS) :]
    files = [bench.scratch / f"later-{number}.jsonl" for number in range(REPEATS + 1)]
    for number, file in enumerate(files):
        file.write_bytes(b"".join(later[10 * number : 10 * number + 10 if number < REPEATS else None]))
    (text := bench.scratch / "one.txt").write_text(json.loads(later[0])["text"], encoding="utf-8")
    against_bare_script(workspace, "tag, one text", [["tag", text]] * REPEATS)
    against_bare_script(workspace, "mine --around", [["mine", "--around", term] for term in AROUND])

    # There are no more abstracts, so the last are taken out, to come again as new ones.
    (ids := bench.scratch / "ids.txt").write_text("".join(f"{json.loads(line)['id']}\n" for line in later))
    cli("remove", "--ids-from", ids, "--workspace", workspace)
    against_bare_script(workspace, "append ten", [["load", file, "--append"] for file in files[:-1]])
    against_run(bench, "append 1%", "load", files[-1], "--append")
    against_run(bench, "mine after appending 1%", "mine", target=0.7)


def reseeded(bench: Bench) -> None:
    """`mine` on all of arXiv with another seed, which changes many of the topics"""
    settle(stored_arxiv(bench)[0])
    against_run(bench, "mine with another seed", "mine", "--seed", 1)


def uri(bench: Bench) -> None:
    """`run` on all of arXiv over Bolt, into a server on this machine with the private server's settings"""
    _, ran = stored_arxiv(bench)
    server = PrivateServer(bench.workspace())
    address, login = server.bolt_address, {"NEO4J_USERNAME": server.username, "NEO4J_PASSWORD": server.password}
    share("run --uri", cli("run", *bench.arxiv, "--uri", address, env=login).seconds, ran.seconds, "a new run", 2.5)


def growth(bench: Bench) -> None:
    """`fit` and `run` on one part of arXiv and on all ten"""
    bench.stop_servers()
    one, ten = (python(TIMED, "fit", *paths) for paths in (bench.arxiv[:1], bench.arxiv))
    seconds, peer = ten.json()["seconds"], python(TIMED, "count", *bench.arxiv).json()["seconds"]
    share("fit, all", seconds, peer, "CountVectorizer")
    row("fit, one part and all: seconds", one.json()["seconds"], seconds, seconds / one.json()["seconds"])
    row("fit, one part and all: GB", one.gigabytes, ten.gigabytes, ten.gigabytes / one.gigabytes)
    one, ten = new_run(bench, bench.arxiv[0]), stored_arxiv(bench)[1]
    row("run, one part and all: seconds", one.seconds, ten.seconds, ten.seconds / one.seconds)
    row("run, one part and all: GB", one.gigabytes, ten.gigabytes, ten.gigabytes / one.gigabytes)


def compiling(bench: Bench) -> None:
    """`run` on half of Reuters with no compiled kernels, and then with them"""
    path, env = bench.half("reuters21578") / "train.jsonl", {"NUMBA_CACHE_DIR": str(bench.scratch / "kernels")}
    first, second = (cli("run", path, "--workspace", bench.workspace(), env=env).seconds for _ in range(2))
    row("first run, second run", first, second, f"{first - second:.1f} s more")


if __name__ == "__main__":
    main(__doc__, [quality, halves, newsgroups, mining, arxiv, stored, reseeded, uri, growth, compiling])
