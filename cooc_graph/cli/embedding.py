"""The flag `--embeddings [MODEL]`. Typer has no flags whose value may be left out, so we mend the arguments."""

from glob import has_magic
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

_FLAG, _DEFAULT = "--embeddings", "auto"
_IN_A_MODEL = "tokenizer.json", "tokenizer_config.json"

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
        mended = list(args)
        for place in (place for place, argument in enumerate(args) if argument == _FLAG):
            if self._stands_alone(ctx, args, place):
                mended[place] = f"{_FLAG}={_DEFAULT}"
        return super().parse_args(ctx, mended)

    def _stands_alone(self, ctx: Any, args: list[str], place: int) -> bool:
        following = [*args, "-"][place + 1]
        if following.startswith("-"):
            return True
        path = Path(following)
        if following.endswith((".onnx", ".npy")) or any((path / name).exists() for name in _IN_A_MODEL):
            return False
        if not any(parameter.name == "paths" for parameter in self.params):
            return False
        others = [argument for argument in args[:place] + args[place + 2 :] if argument != _FLAG]
        return path.is_file() or has_magic(following) or not self.make_parser(ctx).parse_args(others)[0].get("paths")
