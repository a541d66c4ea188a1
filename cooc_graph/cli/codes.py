"""The commands that draft, apply, show, check and save a codebook."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cooc_graph.cli.build import Force, Threads
from cooc_graph.cli.console import printable, say
from cooc_graph.cli.options import Format, Uri, Where, Workspace
from cooc_graph.cli.output import print_lines, print_rows, print_wrapped
from cooc_graph.cli.summaries import counted
from cooc_graph.errors import InputError
from cooc_graph.explore.library import ALL
from cooc_graph.shell import quoted
from cooc_graph.store.connection import Store

if TYPE_CHECKING:
    from cooc_graph.codes.summary import Summary

app = typer.Typer(help="Code the documents by categories of your own.", no_args_is_help=True)

_FEW_MARKS = 5  # With fewer, a code's intervals say next to nothing.


@app.command()
def draft(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write: .xlsx, .csv, .tsv or .jsonl.")],
    level: Annotated[int, typer.Option(metavar="N", min=1, help="The level of the themes. 1 is the top.")] = 2,
    workspace: Workspace = None,
    uri: Uri = None,
) -> None:
    """Write a codebook to start from, with a row for each theme. Try: cooc-graph codes draft codebook.xlsx"""
    from cooc_graph import jobs
    from cooc_graph.export.sheets import check_new_sheet, write_sheet

    check_new_sheet(file)
    with Store(workspace, uri) as store:
        write_sheet(codebook := jobs.draft_codebook(store, level=level), file)
    say(
        f"Wrote {counted(len(codebook), 'code')} to {file}. Rename, delete and add rows. Rows with one name are merged."
    )
    say(f"Next: cooc-graph codes apply {quoted(str(file))}{store.hint}")


@app.command()
def apply(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A codebook, or a file that `codes save` wrote.")],
    marks: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="A sample from `codes check`, whose marks become examples. Repeatable."),
    ] = None,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Take themes and topics as they are today, not as when first applied.")
    ] = False,
    force: Force = False,
    format: Format = "table",
    workspace: Workspace = None,
    uri: Uri = None,
    threads: Threads = None,
) -> None:
    """Code every document by a codebook, in place of the stored codes. Try: cooc-graph codes apply codebook.xlsx"""
    from cooc_graph import jobs

    with Store(workspace, uri) as store:
        summary = jobs.apply_codes(store, file, marks=marks, fresh=fresh, force=force, threads=threads)
    _print_summary(summary, format)
    say(f"Stored {counted(len(summary.codes), 'code')}.")
    say(f"To read one: cooc-graph codes show {quoted(summary.codes[0]['code'])}{store.hint}")
    say(f"To measure their errors: cooc-graph codes check{store.hint}")


@app.command()
def show(
    name: Annotated[
        str, typer.Argument(metavar="[NAME]", help="A code, to read its documents.", show_default=False)
    ] = "",
    uncoded: Annotated[
        bool, typer.Option("--uncoded", help="Read a random few of the documents with no code.")
    ] = False,
    where: Where = None,
    limit: Annotated[int, typer.Option(metavar="N", min=0, max=ALL, help="The most documents. 0 prints all.")] = 20,
    format: Format = "table",
    workspace: Workspace = None,
    uri: Uri = None,
) -> None:
    """Print each code's size and what is left uncoded, or one code's documents. Try: cooc-graph codes show"""
    from cooc_graph.explore import codes

    if name and uncoded:
        raise InputError("Both a code's name and --uncoded were given. Leave one out.")
    with Store(workspace, uri) as store:
        if not (name or uncoded):
            _print_summary(codes.code_summary(store, where), format)
            return
        if name:
            rows = codes.coded_documents(store, name, where, limit or ALL)
        else:
            rows = codes.uncoded_documents(store, where, limit or ALL)
    print_rows(rows, format, ["id", "score", "reason", "text"] if name else ["id", "text"])
    if not rows:
        say("There are no such documents.")
    elif len(rows) == limit:
        how = "at even steps from the surest to the least sure" if name else "at random"
        say(f"These are taken {how}. --limit 0 prints all.")


@app.command()
def check(
    file: Annotated[
        Path, typer.Argument(metavar="[FILE]", help="The sample. It is written if it is not there, and read if it is.")
    ] = Path("sample.csv"),
    size: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="The documents in a new sample. Default: 200.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", min=0, help="Another number draws another sample.")] = 0,
    format: Format = "table",
    workspace: Workspace = None,
    uri: Uri = None,
) -> None:
    """Write a random sample to mark, and then read each code's error rates from it. Try: cooc-graph codes check"""
    from cooc_graph import jobs
    from cooc_graph.codes.marks import NO_CODE, SAMPLE_SIZE
    from cooc_graph.export.sheets import check_new_sheet, write_sheet

    with Store(workspace, uri) as store:
        if file.exists() and not (size or seed):
            _print_estimates(jobs.check_codes(store, file).to_dicts(), format)
            return
        check_new_sheet(file)
        write_sheet(sample := jobs.code_sample(store, size or SAMPLE_SIZE, seed=seed), file)
    say(
        f"Wrote {counted(len(sample), 'document')}, drawn at random, to {file}. In each row, put an x under every code "
        f"that fits, or under '{NO_CODE}'. Work from the top: you may stop anywhere."
    )
    say(f"Then: cooc-graph codes check {quoted(str(file))}{store.hint}")


@app.command()
def save(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write. The name ends in .json.")],
    workspace: Workspace = None,
    uri: Uri = None,
) -> None:
    """Write the codes' rules and what was learnt, for another corpus. Try: cooc-graph codes save codes.json"""
    from cooc_graph import jobs

    with Store(workspace, uri) as store:
        jobs.save_codes(store, file)
    say(f"Wrote {file}. In another corpus: cooc-graph codes apply {quoted(str(file))}")


def _print_summary(summary: "Summary", format: str) -> None:
    if format != "table":
        print_rows(summary.codes, format)
        say("\n".join(summary.remarks()))
        return
    print_rows([row | {"share": f"{row['share']:6.1%}"} for row in summary.codes], format)
    print_lines([""])
    for line in summary.remarks():
        print_wrapped(printable(line.lstrip()), indent=len(line) - len(line.lstrip()))


def _print_estimates(rows: list[dict[str, Any]], format: str) -> None:
    def with_interval(row: dict[str, Any], measure: str, style: str) -> str:
        value, low, high = (row[measure + end] for end in ("", "_low", "_high"))
        return "" if value is None else f"{value:{style}} ({low:{style}} to {high:{style}})"

    styles = {"precision": ".2f", "recall": ".2f", "corrected": ","}
    shown = [
        {name: row[name] for name in ("code", "documents", "marked")}
        | {measure: with_interval(row, measure, style) for measure, style in styles.items()}
        for row in rows
    ]
    print_rows(shown if format == "table" else rows, format)
    say(f"From {counted(rows[0]['sample'], 'marked document')}, with 95% intervals.")
    if rare := sum(row["marked"] < _FEW_MARKS for row in rows):
        say(f"Codes that you marked fewer than {_FEW_MARKS} times, which need a larger sample: {rare:,}.")
