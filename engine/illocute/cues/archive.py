"""Model files: a zip of one JSON header and plain arrays, with nothing in it that can run."""

import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

import numpy as np

from illocute.cues import history
from illocute.cues.features import Inventory
from illocute.cues.scorer import Network, Scorer
from illocute.cues.styles import Styles
from illocute.cues.tree import Tree
from illocute.errors import IllocuteError, Place, Refused
from illocute.files import MAX_FILE_BYTES, PathLike, replacing

FORMAT = "illocute cue model"
VERSION = 2
"""Raised whenever the layout changes, or the meaning of a cue's key or of a network's input.

Format 2 may hold a second scorer, whose header is under "spoken" and whose arrays are in a folder
of that name.
"""

_HEADER = "model.json"
_SPOKEN = "spoken"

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

type Fitted = Styles | Scorer | Tree
type Parts = tuple[str, tuple[str, ...], tuple[str, ...], Fitted]
"""The method, the acts, the numeric cues, and what was fitted."""


def write(path: PathLike, parts: Parts) -> None:
    method, acts, cues, fitted = parts
    header = {"format": FORMAT, "version": VERSION, "method": method, "acts": acts, "cues": cues}
    with replacing(path) as draft, zipfile.ZipFile(draft, "w") as archive:
        if isinstance(fitted, Styles):
            header[_SPOKEN] = _write_part(archive, fitted.spoken, f"{_SPOKEN}/")
            fitted = fitted.written
        header |= _write_part(archive, fitted, "")
        # A ZipInfo has a fixed date, so the same model is always the same bytes.
        archive.writestr(zipfile.ZipInfo(_HEADER), json.dumps(header))


def _write_part(archive: zipfile.ZipFile, part: Scorer | Tree, folder: str) -> dict[str, object]:
    """Write its arrays, and return its share of the header."""
    header: dict[str, object] = {}
    holders: list[object] = [part]
    if isinstance(part, Scorer):
        header = {"punctuation": part.inventory.punctuation, "words": part.inventory.words}
        holders += [part.inventory, part.network]
    arrays = {name: getattr(it, name) for it in holders for name in _ARRAYS if hasattr(it, name)}
    for name, array in arrays.items():
        with archive.open(zipfile.ZipInfo(f"{folder}{name}.npy"), "w") as member:
            np.save(member, array.astype(_ARRAYS[name][0]), allow_pickle=False)
    return header | {"arrays": list(arrays)}


def read(path: PathLike) -> Parts:
    place = Place(str(path))
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_FILE_BYTES:
                limit = f"the model is larger than the limit of {MAX_FILE_BYTES // 2**20} MiB"
                raise Refused(limit, place)
            header = json.loads(archive.read(_HEADER))
            _require(header["format"] == FORMAT)
            if header["version"] not in range(1, VERSION + 1):
                found = f"this model is in format {header['version']!r}"
                raise IllocuteError(f"{found}, and this illocute reads up to {VERSION}", place)
            method, acts, cues = header["method"], _names(header["acts"]), _names(header["cues"])
            _require(len(acts) > 1 and method in ("context", "bayes", "tree"))
            fitted: Fitted = _read_part(archive, header, "")
            if _SPOKEN in header:
                spoken = _read_part(archive, header | header[_SPOKEN], f"{_SPOKEN}/")
                if not (isinstance(fitted, Scorer) and isinstance(spoken, Scorer)):
                    raise ValueError
                fitted = Styles(fitted, spoken)
        return method, acts, cues, fitted
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise IllocuteError(f"cannot read this file: {error.strerror}", place) from None
    except _DAMAGE:
        raise IllocuteError("this is not a cue model, or it is damaged", place) from None


def _read_part(archive: zipfile.ZipFile, header: Mapping[str, Any], folder: str) -> Scorer | Tree:
    # Reading a member whole is what checks its checksum.
    members = ((name, archive.read(f"{folder}{name}.npy")) for name in _names(header["arrays"]))
    arrays = {
        name: np.lib.format.read_array(io.BytesIO(content), allow_pickle=False)
        for name, content in members
    }
    acts, cues = header["acts"], header["cues"]
    sizes = {"acts": len(acts), "measures": len(cues)}
    for name, array in arrays.items():
        kind, axes = _ARRAYS[name]
        _require(array.dtype == kind and not np.isnan(array).any())
        _require(kind != "float32" or np.isfinite(array).all())
        for axis, size in zip(axes.split(), array.shape, strict=True):
            _require(sizes.setdefault(axis, size) == size)
    if header["method"] == "tree":
        tree = Tree(*(arrays[field.name] for field in fields(Tree)))
        _require(sizes["leaves"] > 0 and cues and (tree.counts >= 0).all())
        return tree

    words, punctuation = _names(header["words"]), bool(header["punctuation"])
    inventory = Inventory(words, punctuation, arrays["thresholds"], arrays["keys"])
    _require(inventory.is_sound())
    network = None
    if "hidden" in arrays:
        network = Network(*(arrays[field.name] for field in fields(Network)))
        _require(sizes["inputs"] == len(acts) + sizes["direct"] + history.width(len(acts)))
        _require(((network.direct >= 0) & (network.direct < sizes["cues"])).all())
    return Scorer(inventory, arrays["weights"], arrays["bias"], network)


def _names(value: Any) -> tuple[str, ...]:
    _require(isinstance(value, list) and all(isinstance(name, str) for name in value))
    _require(len(set(value)) == len(value))
    return tuple(value)


def _require(condition: object) -> None:
    if not condition:
        raise ValueError
