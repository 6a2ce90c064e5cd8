//! Entries that the source has lost, in the formats that can mark them.

use super::planning::Planned;
use crate::formats::outline::Node;
use crate::formats::splice::Edit;
use crate::formats::steps::Plan;

/// What makes a plan's unit obsolete, if the source has lost it and the format can say so.
pub fn obsoleting(Planned { target, .. }: &Planned, plan: &Plan) -> Option<Edit> {
    let unit = &target.document.units[plan.row.merged.filter(|_| plan.source.is_none())?];
    let entry = innermost(target.document.outline.as_ref()?, unit.span.start).value.clone();
    Some(Edit::replace(entry.clone(), target.file.format.obsolete(&target.file.text[entry])?))
}

fn innermost(node: &Node, at: usize) -> &Node {
    let next = node.children().partition_point(|child| child.span.end <= at);
    node.children()
        .get(next)
        .filter(|child| child.span.contains(&at))
        .map_or(node, |child| innermost(child, at))
}
