//! Compiles `[sets]`: a role for each set's own model, and one for each of its pieces.

use backlot_assets::Model;
use backlot_timeline::RoleKind;
use backlot_timeline::acting::{Placement, Switch};

use super::humanoid::Overrides;
use super::puppet::{Wardrobe, matches, one_or_many};
use super::{Member, Roster, keys, takes};
use crate::read::{Reader, is_name};
use crate::{Problem, Value};

pub(super) fn compile(top: &Reader, wardrobe: &Wardrobe, roster: &mut Roster) {
    let (sets, targets) = (top.get("sets"), top.targets());
    let paths: Vec<_> = targets.iter().filter_map(|target| target.split_once('/')).collect();
    let targeted = |name: &str| -> Vec<String> {
        paths.iter().filter(|(role, _)| *role == name).map(|(_, node)| node.to_string()).collect()
    };
    for (name, set) in sets.entries() {
        let pieces = set.get("pieces");
        if set.get("model").is_set() {
            roster.add(name, &set, piece(name, &set, None, targeted(name), wardrobe));
        } else if set.value().and_then(Value::as_table).is_some() {
            if !pieces.is_set() {
                set.error(format!("the set `{name}` needs a `model` or `pieces`"));
            }
            for key in ["hide", "clips", "nodes", "morphs"].into_iter().filter(|key| set.get(key).is_set()) {
                let problem = Problem::error(format!("`{key}` needs the set to have a `model` of its own"));
                set.get(key).report(problem.with_help("write it in the piece that it is for"));
            }
        }
        let within = (keys::placement(&set), keys::switch(&set.get("visible")));
        for (index, table) in pieces.items().enumerate() {
            let label = table.get("name").text();
            if label.is_some_and(|label| !is_name(label)) {
                table.get("name").error("a piece's name cannot be blank or hold `/`");
            }
            let name = label.map_or_else(|| format!("{name}.{index}"), |label| format!("{name}.{label}"));
            roster.add(&name, &table, piece(&name, &table, Some(&within), targeted(&name), wardrobe));
        }
    }
}

fn piece(
    name: &str,
    table: &Reader,
    within: Option<&(Placement, Switch)>,
    targeted: Vec<String>,
    wardrobe: &Wardrobe,
) -> Option<Member> {
    table.memo((name.to_owned(), within.cloned(), targeted.clone()), || {
        let (file, model) = table.get("model").model()?;
        let puppet = wardrobe.puppet(&model, touched(table, &model, &targeted), Overrides::default());
        let mut part = puppet.part(name, RoleKind::Set, &file.relative);
        keys::read(table, &puppet, &mut part);
        part.performance.takes = takes::takes(&table.get("clips"), &puppet, &mut part);
        if let Some((placement, visible)) = within {
            part.performance.within = Some(placement.clone()).filter(|placement| *placement != Placement::default());
            part.performance.visible = keys::both(&part.performance.visible, visible);
        }
        Some(Member { role: part.into(), puppet })
    })
}

/// The nodes that are hidden, keyed, animated or aimed at, and their ancestors. A level may have many thousands more.
fn touched(table: &Reader, model: &Model, targeted: &[String]) -> Vec<usize> {
    let hidden: Vec<_> = one_or_many(&table.get("hide")).iter().filter_map(Reader::text).collect();
    let keyed = table.get("nodes").entries().map(|(name, _)| name);
    let named: Vec<&str> = keyed.chain(targeted.iter().map(String::as_str)).collect();
    let borrows_clips = table.get("clips").items().any(|take| take.get("file").is_set());
    let has_morphs = table.get("morphs").is_set();
    let is_touched = |node: &backlot_assets::Node| {
        borrows_clips
            || (has_morphs && !node.morph_weights.is_empty())
            || named.contains(&node.name.as_str())
            || hidden.iter().any(|pattern| matches(pattern, &node.name))
    };
    let mut touched: Vec<bool> = model.nodes.iter().map(is_touched).collect();
    for name in table.get("clips").items().map(|take| take.get("clip")) {
        let is_played = |index, clip: &str| !name.is_set() || name.index() == Some(index) || name.text() == Some(clip);
        let played = model.clips.iter().enumerate().filter(|(index, clip)| is_played(*index, &clip.name));
        played.flat_map(|(_, clip)| &clip.channels).for_each(|channel| touched[channel.node] = true);
    }
    for (index, node) in model.nodes.iter().enumerate().rev() {
        if let (true, Some(parent)) = (touched[index], node.parent) {
            touched[parent] = true;
        }
    }
    (0..touched.len()).filter(|&node| touched[node]).collect()
}
