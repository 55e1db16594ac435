"""Search by meaning: a sentence model run through ONNX, and its vectors searched with USearch."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from itertools import groupby
from pathlib import Path

from ...engine.core.errors import RequestError, SourceError
from ..store.store import Store
from .search import PassageRow

try:
    import numpy as np
    import onnxruntime
    import onnxruntime.capi.onnxruntime_pybind11_state as onnx_errors
    from tokenizers import Tokenizer
    from usearch.index import search
except ImportError as error:
    raise RequestError(f'embeddings need {error.name}; run `pip install "ratiobook[embeddings]"`') from None

_WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
_TOKENIZER = "tokenizer.json"
_MOST_TOKENS = 256


class Embeddings:
    """`model` is a folder, or a name on Hugging Face, which is downloaded once unless `offline`."""

    def __init__(self, store: Store, model: str, *, offline: bool) -> None:
        self._store = store
        tokenizer, weights = (_model_file(model, names, offline) for names in ((_TOKENIZER,), _WEIGHTS))
        content = weights.read_bytes()
        self._fingerprint = sha256(content).hexdigest()
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # spinning starves other processes
        try:
            rules = Tokenizer.from_str(tokenizer.read_text("utf-8"))
            rules.padding = rules.truncation = None
            self._tokenizer = rules.compile()
            self._session = onnxruntime.InferenceSession(content, options, providers=["CPUExecutionProvider"])
        except (ValueError, onnx_errors.InvalidProtobuf, onnx_errors.InvalidArgument, onnx_errors.Fail):
            raise SourceError(f"the embedding model in {tokenizer.parent} is damaged; download it again") from None
        self._query_vector = lru_cache(256)(self._vector)

    def ranked(
        self, queries: Sequence[str], rows: list[PassageRow], wanted: list[PassageRow], depth: int
    ) -> list[list[PassageRow]]:
        """For each query, the nearest of `wanted`. `rows` are their whole documents, which are embedded only once."""
        if not wanted:
            return []
        documents = groupby(rows, lambda row: row.document)
        vectors = np.concatenate([self._cached(name, [row.text for row in group]) for name, group in documents])
        positions = {row: position for position, row in enumerate(rows)}
        vectors = vectors[[positions[row] for row in wanted]]
        # By cosine. An exact search gives the same answer every time, and takes milliseconds at this size.
        found = (
            search(vectors, self._query_vector(query), min(depth, len(vectors)), exact=True, threads=1)
            for query in queries
        )
        return [[wanted[key] for key in matches.keys.tolist()] for matches in found]

    def _cached(self, name: str, texts: list[str]) -> np.ndarray:
        stamp = sha256("\0".join((self._fingerprint, *texts)).encode()).hexdigest()
        content = self._store.cached(f"vectors/{name}", stamp, lambda: np.stack([*map(self._vector, texts)]).tobytes())
        return np.frombuffer(content, np.float32).reshape(len(texts), -1)

    def _vector(self, text: str) -> np.ndarray:
        # One text at a time: a quantised model's output depends on what else is in the batch.
        *start, end = self._tokenizer.encode(text).ids
        ids = np.array([[*start[: _MOST_TOKENS - 1], end]], np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        tokens = self._session.run(None, {each.name: given[each.name] for each in self._session.get_inputs()})[0]
        return np.asarray(tokens, np.float32)[0].mean(axis=0)


def _model_file(model: str, names: Sequence[str], offline: bool) -> Path:
    folder = Path(model).expanduser()
    if folder.is_dir():
        if found := next((folder / name for name in names if (folder / name).is_file()), None):
            return found
        raise SourceError(f"the embedding model's folder {folder} holds no {names[-1]}; choose another")
    from huggingface_hub import hf_hub_download

    attempts = (True,) if offline else (True, False)  # a copy on disk is preferred, under any of the names
    for local in attempts:
        for name in names:
            with suppress(OSError, ValueError):
                return Path(hf_hub_download(model, name, local_files_only=local))
    remedy = "leave offline mode to download it" if offline else "check its name and your connection"
    raise SourceError(f"cannot get {names[-1]} of the embedding model {model!r}; {remedy}, or give a folder")
