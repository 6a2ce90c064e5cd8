//! Replaces each run of kernels in a graph with one node.

use std::mem::take;

use rustc_hash::{FxHashMap, FxHashSet};

use super::operator::{CALLS, NAME, OUTPUTS};
use crate::model::onnx::{Attribute, FUNCTION_DOMAIN, Graph, Node, ValueInfo};
use crate::runtime::cpu::kernels::table::KERNELS;

/// The number of the kernel that a node calls.
fn kernel_of(node: &Node) -> Option<usize> {
    let shape = (&*node.op_type, node.input.len(), node.output.len());
    let found = KERNELS.iter().position(|kernel| (kernel.name, kernel.inputs, kernel.outputs.len()) == shape);
    found.filter(|_| node.domain == FUNCTION_DOMAIN)
}

/// A standard operator moves ahead of the open run unless it reads one of its results, which ends the run.
pub fn fuse(graph: &mut Graph) {
    let mut groups = Vec::<Vec<Node>>::new();
    let (mut run, mut results) = (Vec::new(), FxHashSet::default());
    for node in take(&mut graph.node) {
        if kernel_of(&node).is_some() {
            results.extend(node.output.iter().cloned());
            run.push(node);
            continue;
        }
        if node.input.iter().any(|name| results.contains(name)) {
            groups.push(take(&mut run));
            results.clear();
        }
        groups.push(vec![node]);
    }
    groups.extend((!run.is_empty()).then_some(run));

    let mut needed = FxHashSet::from_iter(graph.output.iter().map(|output| output.name.clone()));
    for group in groups.into_iter().rev() {
        let node = match kernel_of(&group[0]) {
            Some(_) => joined(&group, &needed, graph),
            None => group.into_iter().next().unwrap_or_default(),
        };
        needed.extend(node.input.iter().cloned());
        graph.node.push(node);
    }
    graph.node.reverse();
}

/// One node for a run, with those results that are `needed` after it. Their types are declared in `graph`.
fn joined(run: &[Node], needed: &FxHashSet<String>, graph: &mut Graph) -> Node {
    let results = Vec::from_iter(run.iter().flat_map(|node| &node.output));
    let mut seen = FxHashSet::from_iter(results.iter().copied());
    let inputs = Vec::from_iter(run.iter().flat_map(|node| &node.input).filter(|&name| seen.insert(name)));
    let numbers = FxHashMap::from_iter(inputs.iter().chain(&results).copied().zip(0_i64..));

    let (mut calls, mut outputs) = (Vec::new(), Vec::new());
    for (node, kernel) in run.iter().filter_map(|node| Some((node, kernel_of(node)?))) {
        calls.push(kernel as i64);
        calls.extend(node.input.iter().map(|name| numbers[name]));
        for (name, &kind) in node.output.iter().zip(KERNELS[kernel].outputs) {
            if !needed.contains(name) {
                continue;
            }
            outputs.push(name.clone());
            if graph.output.iter().all(|output| output.name != *name) {
                graph.value_info.push(ValueInfo::of_any_shape(name, kind));
            }
        }
    }
    let output_numbers = Vec::from_iter(outputs.iter().map(|name| numbers[name]));
    let list = |name: &std::ffi::CStr, numbers: &[i64]| Attribute::ints(&name.to_string_lossy(), numbers);
    Node {
        input: inputs.into_iter().cloned().collect(),
        output: outputs,
        op_type: NAME.to_string_lossy().into_owned(),
        attribute: vec![list(CALLS, &calls), list(OUTPUTS, &output_numbers)],
        domain: FUNCTION_DOMAIN.to_owned(),
    }
}
