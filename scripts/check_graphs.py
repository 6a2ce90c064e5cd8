"""Checks model folders' ONNX files: all against the standard, and those for CUDA against its kernels.

check_graphs.py MODEL_FOLDER...
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import onnx
import onnx.inliner

FLOATS = {"FLOAT", "FLOAT16", "DOUBLE"}
NUMBERS = FLOATS | {"INT32", "INT64"}
ANY = NUMBERS | {"BOOL", "INT8", "UINT8"}
OPSET = 18

# The data types that CUDA has a kernel for at that operator set, from ONNX Runtime's docs/OperatorKernels.md
# at commit 008eeb96. Look an operator up there before adding it.
KERNELS = [
    (ANY, "Cast Concat Gather GatherElements Identity Reshape ScatterElements ScatterND Shape Slice"),
    (ANY, "Split Squeeze Transpose Unsqueeze"),
    (NUMBERS, "Abs Add Div Less Max Min Mul Pow ReduceMax ReduceSum Sub TopK Where"),
    (FLOATS | {"INT32"}, "ReduceMean"),
    (FLOATS, "Erf LayerNormalization LogSoftmax MatMul Relu Round Sigmoid Softmax Sqrt Tanh"),
]
CUDA_TYPES = {operator: types for types, operators in KERNELS for operator in operators.split()}


def missing_kernels(path: Path) -> Iterator[str]:
    model = onnx.inliner.inline_local_functions(onnx.load(path, load_external_data=False))
    if {entry.domain: entry.version for entry in model.opset_import}[""] != OPSET:
        yield "the list of kernels is for another operator set"
    graph = onnx.shape_inference.infer_shapes(model, check_type=True).graph
    types = {value.name: value.type.tensor_type.elem_type for value in [*graph.input, *graph.value_info, *graph.output]}
    types |= {tensor.name: tensor.data_type for tensor in graph.initializer}
    for node in graph.node:
        if node.op_type != "Constant":
            kind = onnx.TensorProto.DataType.Name(types[node.input[node.op_type == "Where"]])
            if kind not in CUDA_TYPES.get(node.op_type, ()):
                yield f"no CUDA kernel for {node.op_type} on {kind}"


def main() -> None:
    files = sorted(path for folder in sys.argv[1:] for path in Path(folder).glob("*.onnx"))
    failed = 0
    for path in files:
        onnx.checker.check_model(path, full_check=True)
        problems = set() if "int8" in path.name else set(missing_kernels(path))
        for problem in sorted(problems):
            print(f"{path}: {problem}")
        failed += bool(problems)
    print(f"graphs: {len(files) - failed} passed, {failed} failed")
    sys.exit(failed > 0 or not files)


if __name__ == "__main__":
    main()
