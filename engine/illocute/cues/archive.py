"""Model files: a zip of one JSON header and plain arrays, with nothing in it that can run."""

import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from illocute.cues import history
from illocute.cues.features import Inventory
from illocute.cues.scorer import Network, Scorer
from illocute.cues.tree import Tree
from illocute.errors import IllocuteError, Place, Refused
from illocute.files import MAX_FILE_BYTES, PathLike, replacing

FORMAT = "illocute cue model"
VERSION = 1
"""Raised whenever the layout changes, or the meaning of a cue's key or of a network's input."""

_HEADER = "model.json"

# Each array's type and axes. Axes with the same name must have the same length.
_ARRAYS = {
    "thresholds": ("float64", "measures bounds"),
    "keys": ("int64", "cues"),
    "weights": ("float32", "cues acts"),
    "bias": ("float32", "acts"),
    "direct": ("int64", "direct"),
    "hidden": ("float32", "inputs units"),
    "hidden_bias": ("float32", "units"),
    "output": ("float32", "units acts"),
    "output_bias": ("float32", "acts"),
    "low": ("float64", "leaves measures"),
    "high": ("float64", "leaves measures"),
    "unmeasured": ("bool", "leaves measures"),
    "counts": ("int64", "leaves acts"),
}
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, OSError),
    *(KeyError, ValueError, TypeError, MemoryError, OverflowError),
)

type Parts = tuple[str, tuple[str, ...], tuple[str, ...], Scorer | Tree]
"""The method, the acts, the numeric cues, and what was fitted."""


def write(path: PathLike, parts: Parts) -> None:
    method, acts, cues, fitted = parts
    header = {"format": FORMAT, "version": VERSION, "method": method, "acts": acts, "cues": cues}
    holders: list[object] = [fitted]
    if isinstance(fitted, Scorer):
        header |= {"punctuation": fitted.inventory.punctuation, "words": fitted.inventory.words}
        holders += [fitted.inventory, fitted.network]
    arrays = {name: getattr(it, name) for it in holders for name in _ARRAYS if hasattr(it, name)}
    with replacing(path) as draft, zipfile.ZipFile(draft, "w") as archive:
        # A ZipInfo has a fixed date, so the same model is always the same bytes.
        archive.writestr(zipfile.ZipInfo(_HEADER), json.dumps(header | {"arrays": list(arrays)}))
        for name, array in arrays.items():
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w") as member:
                np.save(member, array.astype(_ARRAYS[name][0]), allow_pickle=False)


def read(path: PathLike) -> Parts:
    place = Place(str(path))
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_FILE_BYTES:
                limit = f"the model is larger than the limit of {MAX_FILE_BYTES // 2**20} MiB"
                raise Refused(limit, place)
            header = json.loads(archive.read(_HEADER))
            _require(header["format"] == FORMAT)
            if header["version"] != VERSION:
                found = f"this model is in format {header['version']!r}"
                raise IllocuteError(f"{found}, and only {VERSION} is read: train it again", place)
            # Reading a member whole is what checks its checksum.
            members = ((name, archive.read(f"{name}.npy")) for name in _names(header["arrays"]))
            arrays = {
                name: np.lib.format.read_array(io.BytesIO(content), allow_pickle=False)
                for name, content in members
            }
        return _assemble(header, arrays)
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise IllocuteError(f"cannot read this file: {error.strerror}", place) from None
    except _DAMAGE:
        raise IllocuteError("this is not a cue model, or it is damaged", place) from None


def _assemble(header: Mapping[str, Any], arrays: Mapping[str, NDArray[Any]]) -> Parts:
    method, acts, cues = header["method"], _names(header["acts"]), _names(header["cues"])
    _require(len(acts) > 1 and method in ("context", "bayes", "tree"))
    sizes = {"acts": len(acts), "measures": len(cues)}
    for name, array in arrays.items():
        kind, axes = _ARRAYS[name]
        _require(array.dtype == kind and not np.isnan(array).any())
        _require(kind != "float32" or np.isfinite(array).all())
        for axis, size in zip(axes.split(), array.shape, strict=True):
            _require(sizes.setdefault(axis, size) == size)
    if method == "tree":
        tree = Tree(*(arrays[field.name] for field in fields(Tree)))
        _require(sizes["leaves"] > 0 and cues and (tree.counts >= 0).all())
        return method, acts, cues, tree

    words, punctuation = _names(header["words"]), bool(header["punctuation"])
    inventory = Inventory(words, punctuation, arrays["thresholds"], arrays["keys"])
    _require(inventory.is_sound())
    network = None
    if "hidden" in arrays:
        network = Network(*(arrays[field.name] for field in fields(Network)))
        _require(sizes["inputs"] == len(acts) + sizes["direct"] + history.width(len(acts)))
        _require(((network.direct >= 0) & (network.direct < sizes["cues"])).all())
    return method, acts, cues, Scorer(inventory, arrays["weights"], arrays["bias"], network)


def _names(value: Any) -> tuple[str, ...]:
    _require(isinstance(value, list) and all(isinstance(name, str) for name in value))
    _require(len(set(value)) == len(value))
    return tuple(value)


def _require(condition: object) -> None:
    if not condition:
        raise ValueError
