//! Orders nodes so that one pass from the front computes world transforms.

use crate::error::{Result, require};
use crate::{Model, limits};

pub(super) fn put_parents_first(model: &mut Model) -> Result<()> {
    if model.nodes.iter().enumerate().any(|(index, node)| node.parent.is_some_and(|parent| parent >= index)) {
        let order = depth_first(model)?;
        reorder(model, &order);
    }
    let mut depths: Vec<usize> = Vec::with_capacity(model.nodes.len());
    for node in &model.nodes {
        depths.push(node.parent.map_or(1, |parent| depths[parent] + 1));
    }
    limits::at_most(depths.into_iter().max().unwrap_or(0), limits::DEPTH, "levels of nested nodes")
}

fn depth_first(model: &Model) -> Result<Vec<usize>> {
    let count = model.nodes.len();
    let mut children = vec![Vec::new(); count];
    let mut waiting = Vec::new();
    for (index, node) in model.nodes.iter().enumerate().rev() {
        node.parent.map_or(&mut waiting, |parent| &mut children[parent]).push(index);
    }
    let mut order = Vec::with_capacity(count);
    while let Some(node) = waiting.pop() {
        order.push(node);
        waiting.append(&mut children[node]);
    }
    // What no root reaches hangs from a cycle, and enough steps upward end inside it.
    let in_cycle = || {
        let stray = children.iter().position(|list| !list.is_empty()).unwrap_or(0);
        &model.nodes[(0..count).fold(stray, |node, _| model.nodes[node].parent.unwrap_or(node))].name
    };
    require!(order.len() == count, "the nodes form a cycle: {:?} is its own ancestor", in_cycle());
    Ok(order)
}

fn reorder(model: &mut Model, order: &[usize]) {
    let mut moved_to = vec![0; order.len()];
    order.iter().enumerate().for_each(|(new, &old)| moved_to[old] = new);
    model.nodes = order.iter().map(|&old| std::mem::take(&mut model.nodes[old])).collect();
    let parents = model.nodes.iter_mut().filter_map(|node| node.parent.as_mut());
    let joints = model.skins.iter_mut().flat_map(|skin| &mut skin.joints);
    let targets = model.clips.iter_mut().flat_map(|clip| &mut clip.channels).map(|channel| &mut channel.node);
    parents.chain(joints).chain(targets).for_each(|node| *node = moved_to[*node]);
}
