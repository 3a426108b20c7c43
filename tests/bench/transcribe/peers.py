"""Serves one peer to the benchmarks, in the protocol that main.go describes.

peers.py whisper.cpp GGML THREADS flash|plain
peers.py faster-whisper FOLDER THREADS vad|plain
"""

import json
import sys
import time
from collections.abc import Callable
from importlib.metadata import version

import numpy as np

Transcriber = Callable[[np.ndarray, str], str]


def whisper_cpp(path: str, threads: str, attention: str) -> tuple[str, Transcriber]:
    from pywhispercpp.model import Model

    model = Model(
        path,
        redirect_whispercpp_logs_to=None,
        context_params={"flash_attn": attention == "flash", "use_gpu": False},
        n_threads=int(threads),
        print_progress=False,
        suppress_nst=True,
        greedy={"best_of": 1},
    )
    features = " ".join(f.split(" = ")[0].split()[-1] for f in Model.system_info().split("|") if "= 1" in f)

    def transcribe(samples: np.ndarray, language: str) -> str:
        return " ".join(segment.text for segment in model.transcribe(samples, language=language))

    return f"pywhispercpp {version('pywhispercpp')}, q8_0, {attention} attention ({features})", transcribe


def faster_whisper(folder: str, threads: str, detector: str) -> tuple[str, Transcriber]:
    from faster_whisper import WhisperModel

    model = WhisperModel(folder, device="cpu", compute_type="int8", cpu_threads=int(threads))

    def transcribe(samples: np.ndarray, language: str) -> str:
        segments, _ = model.transcribe(samples, language=language or None, beam_size=1, best_of=1, vad_filter=detector == "vad")
        return "".join(segment.text for segment in segments)

    return f"faster-whisper {version('faster-whisper')}, CTranslate2 {version('ctranslate2')}, int8", transcribe


def main() -> None:
    description, transcribe = {"whisper.cpp": whisper_cpp, "faster-whisper": faster_whisper}[sys.argv[1]](*sys.argv[2:])
    print(json.dumps(description), flush=True)
    for line in sys.stdin:
        job = json.loads(line)
        samples = np.fromfile(job["path"], dtype="<f4")
        start = time.perf_counter()
        text = transcribe(samples, job["language"])
        print(json.dumps({"text": text, "ms": 1000 * (time.perf_counter() - start)}), flush=True)


main()
