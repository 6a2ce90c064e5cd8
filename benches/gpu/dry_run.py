"""Takes the probe through ONNX Runtime's real CUDA provider, on libraries of our own that compute nothing.

dry_run.py TERMWEAVE FOLDER_OF_THE_CUDA_BUILD MODEL_FOLDER...

That shows without a GPU that the provider has a kernel for each node, needs no cuDNN and does nothing that breaks a
capture, and it counts the launches of each captured graph. It shows nothing of the results, which are all zeros.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

SOURCE = Path(__file__).with_name("idle_cuda.c")
RUNTIME = "libcudart.so.13"
OTHERS = ["libcublasLt.so.13", "libcublas.so.13", "libcurand.so.10", "libcuda.so.1"]
# Each mode must get as far as comparing its zeros with the CPU's scores.
MODES = 4


def stub(name: str) -> str:
    if re.search("[gG]emm|Matmul$", name):
        return f"int idle_product(void); int {name}(void) {{ return idle_product(); }}"
    if re.search("Create|Instantiate|GetKernel", name):
        return f"int idle_handle(void **); int {name}(void **made) {{ return idle_handle(made); }}"
    return f"__attribute__((weak)) long {name}(void) {{ return 0; }}"


def build_libraries(provider: Path, folder: Path) -> None:
    """Each gets the functions that the provider imports from it."""
    listing = subprocess.check_output(["nm", "--dynamic", "--undefined-only", provider], text=True)
    imports = re.findall(r"(\w+)@(libcu\S+)", listing)

    def build(library: str, code: str, *inputs: Path) -> None:
        flags = ["-shared", "-fPIC", f"-Wl,-soname,{library},--default-symver,--no-as-needed", f"-o{folder / library}"]
        subprocess.run(["cc", *flags, *inputs, "-x", "c", "-"], input=code, text=True, check=True)

    def stubs(library: str) -> str:
        return "\n".join(stub(name) for name, owner in imports if owner == library)

    build(RUNTIME, stubs(RUNTIME), SOURCE)
    for library in OTHERS:
        build(library, stubs(library), folder / RUNTIME)
    # The provider loads cuDNN wherever it finds it. This one comes first, and cannot be loaded.
    (folder / "libcudnn.so.9").touch()


def faults(termweave: Path, model: Path, environment: dict[str, str]) -> Iterator[str]:
    def doctor(*options: str) -> str:
        command: list[str | Path] = [termweave, "doctor", f"--model={model}", "--device=cuda", *options]
        return subprocess.run(command, env=environment, capture_output=True, text=True).stderr

    report = doctor()
    captures = re.findall("idle CUDA: (captured .*)", report)
    print(model.name, *dict.fromkeys(captures), sep="\n  ")
    yield from sorted(set(re.findall("idle CUDA: fault: (.*)", report)))
    verdict = report.rpartition("CUDA cannot be used")[2]
    if not captures or verdict.count("failed the probe: scores are off") != MODES:
        yield f"not every mode ran to its end: {report}"
    if "this machine has 0 (idle with" not in doctor("--device-id=1"):
        yield "a wrong --device-id does not list the GPUs"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("termweave", type=Path)
    parser.add_argument("runtime", type=Path)
    parser.add_argument("models", type=Path, nargs="+")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        build_libraries(args.runtime / "libonnxruntime_providers_cuda.so", Path(folder))
        own = {"LD_LIBRARY_PATH": folder, "ORT_DYLIB_PATH": str(args.runtime / "libonnxruntime.so")}
        found = [
            f"{model}: {fault}" for model in args.models for fault in faults(args.termweave, model, os.environ | own)
        ]
    print(*found, f"{len(found)} faults. No GPU has run.", sep="\n")
    sys.exit(bool(found))


if __name__ == "__main__":
    main()
