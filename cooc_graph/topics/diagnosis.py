"""Why a corpus gave no topics, and what to try."""

from cooc_graph.graph.graph import Graph


def why_no_topics(graph: Graph, candidates: int) -> str:
    mentions = graph.mentions
    documents = int((mentions.terms.sizes() > 0).sum())
    if not documents:
        cause = "no document has a word that can be a term"
        advice = "Check that --text-field names the text. --no-clean keeps numbers, and --language none function words"
    elif 2 * mentions.repeated.sum() > len(mentions.repeated):
        cause = "most of the text repeats earlier passages, which count once"
        advice = "Add other documents, or count every copy with --repeat-length 0"
    elif graph.passage_count < 20:
        cause = f"a topic's terms must recur together in several documents, and there are only {documents}"
        advice = "Add documents, or make each paragraph or line a document with --split"
    elif not len(graph.edges.source):
        cause = "no two terms occur together often enough, and more often than chance"
        advice = "Add documents, or loosen the tests: --min-support 2 --min-ratio 1 --min-significance 0"
    elif not candidates:
        cause = "no three terms are linked closely enough"
        advice = "Add documents, or try --connectivity 0.5"
    else:
        cause = f"the documents bear out none of the {candidates:,} sets of linked terms"
        advice = "Add documents, or see them anyway with --min-confidence 0"
    return f"There are no topics: {cause}. {advice}."
