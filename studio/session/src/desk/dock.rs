//! Where the panels are: the window, split again and again, with a stack of tabs in each part.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::Panel;
use crate::canvas::Rect;

/// Between two parts.
const GAP: f32 = 3.0;
const SMALLEST_PART: f32 = 110.0;
/// A label and three numbers still fit.
const NARROWEST_INSPECTOR: f32 = 310.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Dock {
    Tabs {
        panels: Vec<Panel>,
        front: Panel,
    },
    /// `share` is the first part's.
    Split {
        stacked: bool,
        share: f32,
        parts: Box<[Dock; 2]>,
    },
}

/// Where a panel goes, beside another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Among,
    Left,
    Right,
    Above,
    Below,
}

pub(crate) struct Area {
    pub rect: Rect,
    pub panels: Vec<Panel>,
    pub front: Panel,
}

#[derive(Clone)]
pub(crate) struct Divider {
    pub rect: Rect,
    pub stacked: bool,
    whole: Rect,
    /// Which part to take at each split on the way to this one.
    path: Vec<usize>,
}

impl Default for Dock {
    fn default() -> Self {
        let tabs = |panels: &[Panel]| Self::Tabs { panels: panels.into(), front: panels[0] };
        let split = |stacked, share, parts| Self::Split { stacked, share, parts: Box::new(parts) };
        let stage = split(false, 0.2, [tabs(&[Panel::Outliner, Panel::Browser]), tabs(&[Panel::Viewport])]);
        let below = tabs(&[Panel::Timeline, Panel::Curves, Panel::Problems, Panel::Events]);
        split(false, 0.79, [split(true, 0.58, [stage, below]), tabs(&[Panel::Inspector])])
    }
}

impl Dock {
    pub fn arrange(&self, rect: Rect) -> (Vec<Area>, Vec<Divider>) {
        let (mut areas, mut dividers, mut rest) = (Vec::new(), Vec::new(), vec![(self, rect, Vec::new())]);
        while let Some((dock, whole, path)) = rest.pop() {
            match dock {
                Self::Tabs { panels, front } => areas.push(Area { rect: whole, panels: panels.clone(), front: *front }),
                &Self::Split { stacked, share, ref parts } => {
                    let (mut second, length) = (whole, whole.size()[usize::from(stacked)] - GAP);
                    let least = |part: &Self| match part {
                        Self::Tabs { panels, .. } if !stacked && panels.contains(&Panel::Inspector) => {
                            NARROWEST_INSPECTOR
                        }
                        _ => SMALLEST_PART,
                    };
                    let [before, after] = parts.each_ref().map(|part| least(part).min(length / 2.0));
                    let cut = if stacked { Rect::cut_top } else { Rect::cut_left };
                    let first = cut(&mut second, (length * share).min(length - after).max(before).round());
                    dividers.push(Divider { rect: cut(&mut second, GAP), stacked, whole, path: path.clone() });
                    rest.extend(
                        [(1, second), (0, first)]
                            .map(|(part, rect)| (&parts[part], rect, [&path[..], &[part]].concat())),
                    );
                }
            }
        }
        (areas, dividers)
    }

    pub fn drag(&mut self, divider: &Divider, to: Vec2) {
        let split = divider.path.iter().try_fold(self, |dock, &part| match dock {
            Self::Split { parts, .. } => Some(&mut parts[part]),
            Self::Tabs { .. } => None,
        });
        if let Some(Self::Split { share, .. }) = split {
            *share = ((to - divider.whole.min) / divider.whole.size())[usize::from(divider.stacked)].clamp(0.0, 1.0);
        }
    }

    pub fn panels(&self) -> Vec<Panel> {
        self.arrange(Rect::default()).0.into_iter().flat_map(|area| area.panels).collect()
    }

    /// Whether a layout that was read from a file can be used.
    pub fn is_sound(&self) -> bool {
        let panels = self.panels();
        let is_single = |(index, panel)| !panels[..index].contains(panel);
        let has_fronts = self.arrange(Rect::default()).0.iter().all(|area| area.panels.contains(&area.front));
        has_fronts && panels.iter().enumerate().all(is_single)
    }

    /// Brings a panel to the front. One that was closed goes back among its usual neighbours.
    pub fn show(&mut self, panel: Panel) {
        if let Some(Self::Tabs { front, .. }) = self.tabs_of(panel) {
            *front = panel;
            return;
        }
        let open = self.panels();
        let usual = Self::default().arrange(Rect::default()).0.into_iter().find(|area| area.panels.contains(&panel));
        let neighbour = usual.and_then(|area| area.panels.into_iter().find(|other| open.contains(other)));
        let (side, share) = match panel {
            Panel::Inspector => (Side::Right, 0.21),
            Panel::Outliner | Panel::Browser => (Side::Left, 0.16),
            Panel::Viewport => (Side::Above, 0.58),
            _ => (Side::Below, 0.4),
        };
        match neighbour {
            Some(neighbour) => self.place(panel, neighbour, Side::Among),
            None => self.divide(panel, side, share),
        }
    }

    /// The last panel stays.
    pub fn close(&mut self, panel: Panel) {
        match self {
            Self::Tabs { panels, front } if panels.len() > 1 => {
                panels.retain(|other| *other != panel);
                *front = if *front == panel { panels[0] } else { *front };
            }
            Self::Tabs { .. } => {}
            Self::Split { parts, .. } => match parts.iter().position(|part| part.panels() == [panel]) {
                Some(emptied) => *self = parts[1 - emptied].clone(),
                None => parts.iter_mut().for_each(|part| part.close(panel)),
            },
        }
    }

    /// Moves a panel to a side of the tabs that `beside` is among.
    pub fn place(&mut self, panel: Panel, beside: Panel, side: Side) {
        let others = self.tabs_of(beside).map(|tabs| tabs.panels()).unwrap_or_default();
        let Some(beside) = others.into_iter().find(|other| *other != panel) else { return };
        self.close(panel);
        match self.tabs_of(beside) {
            Some(Self::Tabs { panels, front }) if side == Side::Among => {
                panels.push(panel);
                *front = panel;
            }
            Some(tabs) => tabs.divide(panel, side, 0.5),
            None => {}
        }
    }

    fn divide(&mut self, panel: Panel, side: Side, share: f32) {
        let (new, old) = (Self::Tabs { panels: vec![panel], front: panel }, self.clone());
        let (parts, share) =
            if matches!(side, Side::Left | Side::Above) { ([new, old], share) } else { ([old, new], 1.0 - share) };
        *self = Self::Split { stacked: matches!(side, Side::Above | Side::Below), share, parts: Box::new(parts) };
    }

    fn tabs_of(&mut self, panel: Panel) -> Option<&mut Self> {
        match self {
            Self::Tabs { panels, .. } if panels.contains(&panel) => Some(self),
            Self::Tabs { .. } => None,
            Self::Split { parts, .. } => parts.iter_mut().find_map(|part| part.tabs_of(panel)),
        }
    }
}
