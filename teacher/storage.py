"""The teacher's files. They are safetensors, so reading one runs no code."""

from pathlib import Path
from pickle import UnpicklingError

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor

from network import Network
from run import TeacherError, replace_file

FORMAT = "wuzi-teacher 2"
"""Changes with the layers of network.py, and with the features of features.rs."""
READ_ERRORS = (SafetensorError, UnpicklingError, EOFError, RuntimeError, LookupError, ValueError)


def write_tensors(path: Path, network: Network, tensors: dict[str, Tensor]) -> None:
    tensors = {name: tensor.cpu() for name, tensor in tensors.items()}
    if not all(tensor.isfinite().all() for tensor in tensors.values()):
        raise TeacherError(f"training has diverged, so {path} is left as it was")
    shape = {"blocks": str(network.blocks), "channels": str(network.channels)}
    replace_file(path, save(tensors, {"format": FORMAT, **shape}))


def read_tensors(path: Path) -> tuple[Network, dict[str, Tensor]]:
    """A file's network and its tensors, of which `weights` is always one."""
    try:
        network, tensors = (read_version_1 if path.suffix == ".pt" else read_version_2)(path)
        if tensors["weights"].shape != (network.size(),):
            raise ValueError(f"the weights do not fit {network}")
    except READ_ERRORS as error:
        raise TeacherError(f"{path} is not a teacher that can be read: {error!r}") from error
    return network, tensors


def read_version_2(path: Path) -> tuple[Network, dict[str, Tensor]]:
    with safe_open(path, "pt") as file:
        facts = file.metadata() or {}
        if facts.get("format") != FORMAT:
            raise ValueError(f"its format is {facts.get('format')!r}, and not {FORMAT!r}")
        names = file.keys()
        tensors = {name: file.get_tensor(name) for name in names}
    return Network(int(facts["blocks"]), int(facts["channels"])), tensors


def read_version_1(path: Path) -> tuple[Network, dict[str, Tensor]]:
    """Reads the teacher.pt of release 0.1, allowing its pickle nothing but tensors and numbers."""
    saved = torch.load(path, weights_only=True)
    if saved["version"] != 1:
        raise ValueError(f"its version is {saved['version']}")
    return Network(saved["blocks"], saved["channels"]), {"weights": saved["weights"]}
