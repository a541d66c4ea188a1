"""The flag `--embeddings [MODEL]`. Typer has no flags whose value may be left out, so we mend the arguments."""

import os
from glob import has_magic
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

_FLAG, _DEFAULT = "--embeddings", "auto"

EmbeddingsFlag = Annotated[
    str | None,
    typer.Option(
        _FLAG,
        metavar="[MODEL]",
        help="Group by meaning as well as words, with a model that runs on this machine: the default for the language, "
        "a name on the Hugging Face hub, or a folder. Needs the extra 'embeddings'.",
    ),
]


def asked_model(flag: str | None) -> str | bool | None:
    """The flag's value as the library's keyword takes it."""
    return True if flag == _DEFAULT else flag


class CommandWithEmbeddings(TyperCommand):
    """A command on which `--embeddings` may stand alone: last, before another flag, or before the files to read."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        following = [*args[1:], "--"]
        mended = [
            f"{_FLAG}={_DEFAULT}" if arg == _FLAG and not _may_be_a_model(after) else arg
            for arg, after in zip(args, following, strict=False)
        ]
        return super().parse_args(ctx, mended)


def _may_be_a_model(argument: str) -> bool:
    if os.path.isdir(argument):  # noqa: PTH112  Unlike Path's, these take a name of any length.
        return any(name in ("tokenizer.json", "onnx") or name.endswith(".onnx") for name in os.listdir(argument))  # noqa: PTH208
    return not (argument.startswith("-") or has_magic(argument) or os.path.exists(argument))  # noqa: PTH110
