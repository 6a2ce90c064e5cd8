"""Checks the ONNX files of model folders against the standard, and the GPU's graphs against CUDA's kernels.

check_graphs.py MODEL_FOLDER... --cuda FOLDER_OF_GRAPHS...

The facts about kernels are from the source of ONNX Runtime's CUDA provider, and its build of version 1.28.0.
Read an operator's kernel before adding it here, and run `make gpu-dry-run`.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

import onnx
import onnx.inliner

FLOATS = {"FLOAT", "FLOAT16"}
NUMBERS = FLOATS | {"INT32", "INT64"}
OPSET = 18

# The data types that CUDA has a kernel for at that operator set.
KERNELS = [
    (NUMBERS | {"INT16", "UINT8"}, "Cast"),
    (NUMBERS, "Add Concat Gather GatherElements Mul ScatterElements Split Sub TopK Transpose"),
    (NUMBERS, "Flatten Reshape Shape Squeeze Unsqueeze"),
    (FLOATS, "Erf FusedMatMul LogSoftmax MatMul MaxPool Pad Relu Sigmoid Softmax"),
    (FLOATS, "LayerNormalization SimplifiedLayerNormalization"),
    (FLOATS, "SkipLayerNormalization SkipSimplifiedLayerNormalization"),
]
CUDA_TYPES = {operator: types for types, operators in KERNELS for operator in operators.split()}

# These load, and fail in their first run where cuDNN is missing. So does a reduction over most axes.
NEED_CUDNN = {"Attention", "AveragePool", "Conv", "Einsum"}
NEED_CUDNN |= {"BiasSoftmax", "GroupQueryAttention", "MultiHeadAttention"}
# Concat and Split pass so many pointers by value, if all parts have one size.
MOST_PARTS = 32

Shape = list[int | str]


def attributes(node: onnx.NodeProto) -> dict[str, list[int]]:
    return {attribute.name: list(attribute.ints) or [attribute.i] for attribute in node.attribute}


def stand_ins(node: onnx.NodeProto, shapes: set[str]) -> list[onnx.NodeProto]:
    """Standard operators with the shapes of one of ONNX Runtime's own, or of a pair that only orders the kernels."""
    is_ordering = node.op_type in ("Squeeze", "Unsqueeze") and node.input[1] in shapes
    if node.op_type.endswith("LayerNormalization") or is_ordering:
        return [onnx.helper.make_node("Identity", node.input[:1], [name]) for name in node.output if name]
    if node.op_type == "FusedMatMul":
        flags = attributes(node)
        batch = "ab" if "transBatchA" in flags or "transBatchB" in flags else ""
        left, right = (
            f"{axes[0]}{batch}{axes[1]}" if f"transBatch{side}" in flags else f"{batch}{axes}"
            for side, axes in [("A", "km" if "transA" in flags else "mk"), ("B", "nk" if "transB" in flags else "kn")]
        )
        return [onnx.helper.make_node("Einsum", node.input, node.output, equation=f"{left},{right}->{batch}mn")]
    return [node]


def infer(model: onnx.ModelProto) -> dict[str, tuple[str, Shape]]:
    """Each value's type and shape."""
    standard = onnx.ModelProto()
    standard.CopyFrom(model)
    del standard.graph.node[:]
    shapes = {node.output[0] for node in model.graph.node if node.op_type == "Shape"}
    standard.graph.node.extend(stand_in for node in model.graph.node for stand_in in stand_ins(node, shapes))
    graph = onnx.shape_inference.infer_shapes(standard, check_type=True, strict_mode=True).graph
    name_of = onnx.TensorProto.DataType.Name
    found: dict[str, tuple[str, Shape]] = {
        tensor.name: (name_of(tensor.data_type), list(tensor.dims)) for tensor in graph.initializer
    }
    for value in [*graph.input, *graph.value_info, *graph.output]:
        tensor = value.type.tensor_type
        found[value.name] = name_of(tensor.elem_type), [size.dim_param or size.dim_value for size in tensor.shape.dim]
    return found


def needs_cudnn(node: onnx.NodeProto) -> bool:
    if node.op_type == "MaxPool":
        return max(attributes(node).get("dilations", [1])) == 1
    return node.op_type in NEED_CUDNN or node.op_type.startswith(("Reduce", "Arg"))


def stages_on_host(node: onnx.NodeProto, shapes: dict[str, Shape]) -> bool:
    """Whether its kernel copies a table from a host buffer that is freed after the run. A replay reads it stale."""
    if node.op_type in ("Concat", "Split"):
        parts = node.input if node.op_type == "Concat" else node.output
        sizes = {shapes[part][attributes(node)["axis"][0]] for part in parts}
        return len(parts) > MOST_PARTS or len(sizes) > 1
    if node.op_type == "MatMul":
        left, right = (shapes[name] for name in node.input)
        return len(right) > 2 and left[:-2] != right[:-2]
    return False


def cuda_problems(path: Path) -> Iterator[str]:
    model = onnx.inliner.inline_local_functions(onnx.load(path, load_external_data=False))
    if {entry.domain: entry.version for entry in model.opset_import}[""] != OPSET:
        yield "the list of kernels is for another operator set"
    values = infer(model)
    shapes = {name: shape for name, (_, shape) in values.items()}
    for node in model.graph.node:
        kind = values[node.input[0]][0] if node.input else None
        if needs_cudnn(node):
            yield f"{node.op_type} needs cuDNN"
        elif kind and kind not in CUDA_TYPES.get(node.op_type, ()):
            yield f"no CUDA kernel is listed for {node.op_type} on {kind}"
        elif stages_on_host(node, shapes):
            yield f"{node.op_type} cannot be replayed with these shapes"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--cuda", type=Path, nargs="+", required=True)
    args = parser.parse_args()
    stored, for_cuda = (
        [path for folder in each for path in folder.glob("*.onnx")] for each in (args.folders, args.cuda)
    )
    for path in stored:
        onnx.checker.check_model(path, full_check=True)
    problems = sorted({f"{path}: {problem}" for path in for_cuda for problem in cuda_problems(path)})
    # The graph in an EAM's file is why those stay off the GPU, and shows that the check can fail.
    if "ReduceMean needs cuDNN" not in cuda_problems(next(path for path in stored if path.name.startswith("eam."))):
        problems.append("the check has passed an EAM's mean over its heads")
    print(*problems, f"graphs: {len(stored)} stored, {len(for_cuda)} for CUDA, {len(problems)} problems", sep="\n")
    sys.exit(bool(problems) or not for_cuda)


if __name__ == "__main__":
    main()
