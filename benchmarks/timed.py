"""One piece of work in a process of its own, for speed.py and scale.py. Prints one line of JSON.

timed.py fit|count FILE...       `fit` or CountVectorizer, from texts in memory; imports are not timed
timed.py embed FILE...           `fit` with embeddings; loading ONNX Runtime and the model is timed
timed.py mine FILE EDGES.csv     `mine` under the paper preset with L = 40; writes the graph's edges
timed.py run STORE FILE...       `jobs.run` on a workspace or a bolt:// address, with the seconds of each stage
"""

import gzip
import json
import sys
import time
from collections import Counter
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import cooc_graph
from cooc_graph import progress


class Stopwatch(progress.Watcher):
    def __init__(self):
        self.seconds = Counter()

    @contextmanager
    def stage(self, name, total):
        start = time.perf_counter()
        yield lambda steps: None
        self.seconds[name] += round(time.perf_counter() - start, 1)


def texts_of(paths):
    opened = ((gzip.open if path.endswith(".gz") else open)(path, "rt", encoding="utf-8") for path in paths)
    return [json.loads(line)["text"] for lines in opened for line in lines]


def timed(work):
    start = time.perf_counter()
    return work(), time.perf_counter() - start


def fit(*paths, embeddings=None):
    texts, function = texts_of(paths), cooc_graph.fit
    model, seconds = timed(lambda: function(texts, embeddings=embeddings))
    return {"seconds": seconds, "topics": len(model.topics)}


def count(*paths):
    from sklearn.feature_extraction.text import CountVectorizer

    texts = texts_of(paths)
    return {"seconds": timed(lambda: CountVectorizer().fit_transform(texts))[1]}


def mine(path, edges):
    graph = cooc_graph.build_graph(Path(path), preset="paper", window=40)
    Path(edges).write_text("source,target\n" + "".join(map("{},{}\n".format, *graph.edges[:2])))
    topics, seconds = timed(lambda: cooc_graph.mine(graph))
    return {"seconds": seconds, "topics": len(topics), "mean_size": sum(topic.size for topic in topics) / len(topics)}


def run(target, *paths):
    from cooc_graph import jobs

    stopwatch = Stopwatch()
    with cooc_graph.Store(**{"uri" if "://" in target else "workspace": target}) as store, progress.watching(stopwatch):
        model = jobs.run(store, [Path(path) for path in paths])
    return {"model": repr(model), "tags": len(model.tags.score), "stages": stopwatch.seconds}


if __name__ == "__main__":
    print(
        json.dumps(
            {"fit": fit, "embed": partial(fit, embeddings=True), "count": count, "mine": mine, "run": run}[sys.argv[1]](
                *sys.argv[2:]
            )
        )
    )
