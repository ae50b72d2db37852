"""Choosing where the model runs."""

import ctypes
import os
import platform
import re
import shutil
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import cache

import torch
from torch.nn import functional

from srdemo.errors import ModelError
from srdemo.locations import DEVICE_VARIABLE, cache_folder

# MPS and the CPU raise a plain RuntimeError.
_NO_MEMORY = re.compile("out of memory|can't allocate memory|not enough memory")
# glibc keeps what tensors of changing sizes have freed, which comes to hundreds of megabytes.
_trim_heap = getattr(ctypes.CDLL(None), "malloc_trim", None) if os.name == "posix" else None

_mps_turn = threading.Lock()


def choose_device(name: str | None = None) -> torch.device:
    """Return the named device, or else that of SRDEMO_DEVICE, or else the best that works."""
    cuda_count, has_mps = _count_cards(), torch.backends.mps.is_available()
    origin = ""
    if name in (None, "auto"):
        name, origin = os.environ.get(DEVICE_VARIABLE) or "auto", f", from {DEVICE_VARIABLE},"
    if name == "auto":
        best = "cuda" if cuda_count else "mps" if has_mps else "cpu"
        is_usable = not _failure_on(best) and (best != "mps" or _is_mps_faster())
        return torch.device(best if is_usable else "cpu")
    available = ["cpu"]
    if has_mps:
        available.append("mps")
    if cuda_count:
        available += ["cuda", *(f"cuda:{index}" for index in range(cuda_count))]
    if name not in available:
        reason = unused_gpu_reason() or ""
        message = f"The device “{name}”{origin} is not available."
        raise ModelError(f"{message} Choose from: {', '.join(available)}. {reason}".strip())
    if failure := _failure_on(name):
        raise ModelError(f"The device “{name}” cannot run the model: {failure}")
    return torch.device(name)


def _count_cards() -> int:
    return torch.cuda.device_count() if torch.cuda.is_available() else 0


@cache
def _is_mps_faster() -> bool:
    """Time MPS against the CPU once for each version of torch and macOS, and keep the answer."""
    from srdemo.bart.trial import seconds_for_a_sentence

    path = cache_folder() / f"device-torch-{torch.__version__}-macos-{platform.release()}.txt"
    with suppress(OSError):
        if (kept := path.read_bytes()) in (b"mps", b"cpu"):
            return kept == b"mps"
    try:
        with _mps_turn:
            on_mps = seconds_for_a_sentence(torch.device("mps"))
    except RuntimeError:  # It may be short of memory only today, so nothing is kept.
        return False
    is_faster = on_mps < seconds_for_a_sentence(torch.device("cpu"))
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b"mps" if is_faster else b"cpu")
    return is_faster


@cache
def _failure_on(name: str) -> str | None:
    """Try a real step on a device, and return its error or None. torch lists unusable cards too."""
    if name == "cpu":
        return None
    # cuDNN builds a plan for each new shape, and a search's shapes change at every step.
    torch.backends.cuda.enable_cudnn_sdp(False)
    try:
        _try_a_step(torch.device(name))
    except RuntimeError as error:
        return str(error).strip().partition("\n")[0]
    return None


def _try_a_step(device: torch.device) -> None:
    states = torch.ones(1, 2, 4, 64, dtype=torch.float16, device=device)
    mixed = functional.scaled_dot_product_attention(states, states, states)
    functional.linear(mixed, states[0, 0]).sum().item()


def describe_device(device: torch.device) -> str:
    if device.type == "cuda":
        return f"CUDA ({torch.cuda.get_device_name(device)})"
    return "Apple MPS" if device.type == "mps" else "CPU"


def describe_hardware(device: torch.device) -> str:
    if device.type != "cpu":
        return describe_device(device)
    name = torch.cpu.get_capabilities().get("cpu_name") or platform.machine()
    return f"CPU ({name}, {os.cpu_count()} cores)"


def unused_gpu_reason() -> str | None:
    """Return why torch cannot use this computer's GPU, or None if it can or there is none."""
    is_listed = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available()}
    for name in filter(is_listed.__getitem__, is_listed):
        if failure := _failure_on(name):
            return f"The GPU failed a first step, so the model runs on the CPU: {failure}"
    if torch.cuda.is_available() or not shutil.which("nvidia-smi"):
        return None
    if torch.version.cuda is None:
        return (
            "An NVIDIA driver is installed, but this build of torch has no CUDA. "
            "docs/install.md says how to install one that has."
        )
    return (
        f"An NVIDIA driver is installed, but torch (CUDA {torch.version.cuda}) finds no card that "
        "it can use. The driver may be too old, or CUDA_VISIBLE_DEVICES may hide the card."
    )


def turn_on(device: torch.device) -> AbstractContextManager[object]:
    """Return the lock to hold while using a device. Two threads on MPS can abort the process."""
    return _mps_turn if device.type == "mps" else nullcontext()


@contextmanager
def turn_given_up(device: torch.device) -> Iterator[None]:
    """Within `turn_on`, let other threads have the device for a while."""
    if device.type != "mps":
        yield
        return
    _mps_turn.release()
    try:
        yield
    finally:
        _mps_turn.acquire()


def is_out_of_memory(error: RuntimeError) -> bool:
    return isinstance(error, torch.OutOfMemoryError) or bool(_NO_MEMORY.search(str(error)))


@contextmanager
def memory_checked(device: torch.device, doing: str, advice: str = "") -> Iterator[None]:
    """Turn running out of memory into a `ModelError` that says what to do."""
    try:
        yield
    except RuntimeError as error:
        if not is_out_of_memory(error):
            raise
        other = "" if device.type == "cpu" else ", or give --device cpu"
        raise ModelError(
            f"{describe_device(device)} ran out of memory while {doing}. "
            f"Free some of its memory{advice}{other}."
        ) from None


def release_memory(device: torch.device) -> None:
    if device.type == "cuda":
        torch.cuda.empty_cache()
    elif device.type == "mps":
        with turn_on(device):
            torch.mps.empty_cache()
    elif _trim_heap:
        _trim_heap(0)


def multiplies_bfloat16_fast(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    capabilities = torch.cpu.get_capabilities()
    return device.type == "cpu" and any(map(capabilities.get, ("avx512_bf16", "amx_bf16")))
