"""Choosing where the model runs."""

import ctypes
import os
import platform
import shutil

import torch

from srdemo.errors import ModelError

# glibc keeps what tensors of changing sizes have freed, which comes to hundreds of megabytes.
_trim_heap = getattr(ctypes.CDLL(None), "malloc_trim", None) if os.name == "posix" else None


def choose_device(name: str | None = None) -> torch.device:
    """The named device; or CUDA when there is one, else Apple's MPS, else the CPU."""
    cuda_count = torch.cuda.device_count() if torch.cuda.is_available() else 0
    has_mps = torch.backends.mps.is_available()
    if name in (None, "auto"):
        return torch.device("cuda" if cuda_count else "mps" if has_mps else "cpu")
    available = ["cpu"]
    if has_mps:
        available.append("mps")
    if cuda_count:
        available += ["cuda", *(f"cuda:{index}" for index in range(cuda_count))]
    if name not in available:
        reason = unused_gpu_reason() or ""
        message = f"The device “{name}” is not available. Choose from: {', '.join(available)}."
        raise ModelError(f"{message} {reason}".strip())
    return torch.device(name)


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
    """Why torch cannot use this computer's NVIDIA card, if it seems to have one."""
    if torch.cuda.is_available() or not shutil.which("nvidia-smi"):
        return None
    if torch.version.cuda is None:
        return (
            "An NVIDIA driver is installed, but this build of torch has no CUDA. "
            "The README says how to install one that has."
        )
    return (
        f"An NVIDIA driver is installed, but torch (CUDA {torch.version.cuda}) finds no card that "
        "it can use. The driver may be too old, or CUDA_VISIBLE_DEVICES may hide the card."
    )


def is_out_of_memory(error: RuntimeError) -> bool:
    # MPS raises a plain RuntimeError.
    return isinstance(error, torch.OutOfMemoryError) or "out of memory" in str(error)


def release_memory(device: torch.device) -> None:
    if device.type == "cuda":
        torch.cuda.empty_cache()
    elif device.type == "mps":
        torch.mps.empty_cache()
    elif _trim_heap:
        _trim_heap(0)
