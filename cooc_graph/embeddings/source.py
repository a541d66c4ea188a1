"""Where a corpus's vectors came from, so that later texts get theirs in the same way."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

if TYPE_CHECKING:
    import numpy as np


@dataclass(frozen=True)
class VectorSource:
    """A `model`; or else the `field` of the user's documents that held the vectors; or neither, for an array.

    `model` is a name on the Hugging Face hub, whose `revision` is a commit; or a folder's absolute path, whose
    `revision` is a digest of its files. `file` is the ONNX file there, and `pooling` says how its vectors for tokens
    become one.
    """

    dimensions: int
    model: str | None = None
    revision: str = ""
    file: str = ""
    pooling: str = "mean"
    field: str | None = None

    @property
    def is_folder(self) -> bool:
        return Path(self.model or "").is_absolute()

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> Self:
        return cls(**json.loads(text))

    def __str__(self) -> str:
        if self.model:
            return f"the model {self.model} (revision {self.revision[:7]})"
        return f"the field {self.field!r}" if self.field else "an array"


class Embeddings(NamedTuple):
    """`vectors` is float32, with a row of length 1 for each document, or of zeros for a blank."""

    vectors: "np.ndarray"
    source: VectorSource


ENGLISH = VectorSource(
    384, "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9", "onnx/model_quantized.onnx"
)
MULTILINGUAL = VectorSource(
    384,
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    "onnx/model_quint8_avx2.onnx",
)
