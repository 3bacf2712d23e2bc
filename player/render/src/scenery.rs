//! Which of a graph's nodes a picture has.

use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;

use crate::Lamp;

/// What a graph cannot say about its nodes. The default takes them as they are.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scenery {
    /// Reflection probes leave out these and all below them.
    pub movers: Vec<Handle<Node>>,
    /// In place of these nodes' own visibility, for a world that the graph is not showing.
    pub shown: Vec<(Handle<Node>, bool)>,
    /// Likewise in place of their light.
    pub lamps: Vec<(Handle<Node>, Lamp)>,
}

pub(crate) struct Shown<'a> {
    pub handle: Handle<Node>,
    pub node: &'a Node,
    pub moves: bool,
}

impl Scenery {
    /// Parents come before their children.
    pub(crate) fn nodes<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = Shown<'a>> {
        let mut waiting = vec![(graph.root(), false)];
        std::iter::from_fn(move || {
            while let Some((handle, moves)) = waiting.pop() {
                let Ok(node) = graph.try_get_node(handle) else { continue };
                if node.is_enabled() && entry(&self.shown, handle).unwrap_or(node.visibility()) {
                    let moves = moves || self.movers.contains(&handle);
                    waiting.extend(node.children().iter().rev().map(|&child| (child, moves)));
                    return Some(Shown { handle, node, moves });
                }
            }
            None
        })
    }

    pub(crate) fn lamp(&self, shown: &Shown) -> Option<Lamp> {
        Lamp::of(shown.node).map(|own| entry(&self.lamps, shown.handle).unwrap_or(own))
    }
}

fn entry<T: Copy>(entries: &[(Handle<Node>, T)], node: Handle<Node>) -> Option<T> {
    entries.iter().find(|(handle, _)| *handle == node).map(|(_, value)| *value)
}
