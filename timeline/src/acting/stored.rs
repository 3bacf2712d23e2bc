//! A cast as a file holds it, with each rig and clip once.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Cast, Clip, ClipError, Part, Rig, Role, packed};

/// The most joints that a cast's roles may have together, which bounds the size of a frame.
pub const MOST_JOINTS: usize = 1 << 22;

/// The `cast` section.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct StoredCast<'a> {
    rigs: Vec<Cow<'a, Rig>>,
    /// Each with the index of its rig and of each of its clips.
    roles: Vec<(Cow<'a, Part>, usize, Vec<usize>)>,
    clip_error: Option<ClipError>,
}

/// An entry of the `clips` section.
#[derive(Serialize, Deserialize)]
pub(crate) enum StoredClip<'a> {
    Exact(Cow<'a, Clip>),
    /// Its values start from the rest pose of the rig with this index.
    Packed {
        name: Cow<'a, str>,
        rig: usize,
        bytes: Cow<'a, [u8]>,
    },
}

impl Cast {
    pub(crate) fn store(&self) -> (StoredCast<'_>, Vec<StoredClip<'_>>) {
        let (mut cast, mut clips) = (StoredCast::default(), Vec::new());
        let (mut rig_places, mut clip_places) = (HashMap::new(), HashMap::new());
        for part in self.roles().iter().map(Role::part) {
            let rig = *rig_places.entry(Arc::as_ptr(&part.rig)).or_insert_with(|| {
                cast.rigs.iter().position(|rig| **rig == *part.rig).unwrap_or_else(|| {
                    cast.rigs.push(Cow::Borrowed(&*part.rig));
                    cast.rigs.len() - 1
                })
            });
            let places = part.clips.iter().map(|clip| {
                *clip_places.entry(Arc::as_ptr(clip)).or_insert_with(|| {
                    clips.push(match &clip.packed {
                        Some(bytes) => StoredClip::Packed { name: clip.name.as_str().into(), rig, bytes: bytes.into() },
                        None => StoredClip::Exact(Cow::Borrowed(&**clip)),
                    });
                    clips.len() - 1
                })
            });
            cast.roles.push((Cow::Borrowed(part), rig, places.collect()));
        }
        cast.clip_error = self.clip_error().cloned();
        (cast, clips)
    }

    /// The result still has to be validated.
    pub(crate) fn restore(cast: StoredCast, clips: Vec<StoredClip>) -> Result<Self, String> {
        let rigs: Vec<_> = cast.rigs.into_iter().map(|rig| Arc::new(rig.into_owned())).collect();
        rigs.iter().try_for_each(|rig| rig.validate())?;
        let mut allowance = packed::MOST_VALUES;
        let clips = clips.into_iter().map(|clip| match clip {
            StoredClip::Exact(clip) => Some(clip.into_owned()),
            StoredClip::Packed { name, rig, bytes } => {
                packed::unpack(name.into_owned(), bytes.into_owned(), rigs.get(rig)?, &mut allowance)
            }
        });
        let clips: Vec<_> =
            clips.map(|clip| clip.map(Arc::new)).collect::<Option<_>>().ok_or("a clip does not unpack")?;
        let roles = cast.roles.into_iter().map(|(part, rig, places)| {
            let clips = places.into_iter().map(|place| clips.get(place).cloned()).collect::<Option<_>>()?;
            Some(Role::from(Part { rig: rigs.get(rig)?.clone(), clips, ..part.into_owned() }))
        });
        let roles: Vec<Role> = roles.collect::<Option<_>>().ok_or("a role's rig or clip is missing")?;
        if roles.iter().map(|role| role.rig().len()).sum::<usize>() > MOST_JOINTS {
            return Err("its roles have too many joints".into());
        }
        Ok(Self::new(roles).with_clip_error(cast.clip_error))
    }
}
