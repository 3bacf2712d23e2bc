//! A cast as a file holds it, with each rig and clip once.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::available_parallelism;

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

/// The clips that one file has unpacked so far, by their places in their sections, each with its rig. Languages mostly
/// have the same ones, and so does a cutscene that is nested several times.
#[derive(Default)]
pub(crate) struct KnownClips(HashMap<usize, Vec<RiggedClip>>);

type RiggedClip = (Arc<Rig>, Arc<Clip>);

impl KnownClips {
    fn find(&self, place: usize, stored: &StoredClip, rigs: &[Arc<Rig>]) -> Option<Arc<Clip>> {
        let StoredClip::Packed { name, rig, bytes } = stored else { return None };
        let (rig, known) = (rigs.get(*rig)?, self.0.get(&place)?);
        let same = known
            .iter()
            .find(|(own, clip)| clip.packed.as_deref() == Some(&**bytes) && clip.name == *name && own == rig);
        same.map(|(_, clip)| clip.clone())
    }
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
    pub(crate) fn restore(cast: StoredCast, clips: Vec<StoredClip>, known: &mut KnownClips) -> Result<Self, String> {
        let rigs: Vec<_> = cast.rigs.into_iter().map(|rig| Arc::new(rig.into_owned())).collect();
        rigs.iter().try_for_each(|rig| rig.validate())?;
        let clips = restore_clips(clips, &rigs, known).ok_or("a clip does not unpack")?;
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

fn restore_clips(clips: Vec<StoredClip>, rigs: &[Arc<Rig>], known: &mut KnownClips) -> Option<Vec<Arc<Clip>>> {
    let mut restored: Vec<_> = clips.iter().enumerate().map(|(place, clip)| known.find(place, clip, rigs)).collect();
    let (places, fresh): (Vec<_>, Vec<_>) =
        clips.into_iter().enumerate().filter(|(place, _)| restored[*place].is_none()).unzip();
    let rig_of = |clip: &StoredClip| if let StoredClip::Packed { rig, .. } = clip { rigs.get(*rig) } else { None };
    let packed_for: Vec<_> = fresh.iter().map(rig_of).collect();
    for ((place, rig), clip) in places.into_iter().zip(packed_for).zip(unpack_all(fresh, rigs)?) {
        known.0.entry(place).or_default().extend(rig.map(|rig| (rig.clone(), clip.clone())));
        restored[place] = Some(clip);
    }
    restored.into_iter().collect()
}

/// Long clips are unpacked side by side.
fn unpack_all(clips: Vec<StoredClip>, rigs: &[Arc<Rig>]) -> Option<Vec<Arc<Clip>>> {
    /// About half a millisecond of work.
    const BYTES_WORTH_A_THREAD: usize = 16_000;
    let size = |clip: &StoredClip| if let StoredClip::Packed { bytes, .. } = clip { bytes.len() } else { 0 };
    let wanted = (clips.iter().map(size).sum::<usize>() / BYTES_WORTH_A_THREAD).min(clips.len());
    let threads = if wanted > 1 { available_parallelism().map_or(1, |cores| wanted.min(cores.get())) } else { 1 };

    let (allowance, restored) = (packed::MOST_VALUES.into(), Vec::from_iter(clips.iter().map(|_| OnceLock::new())));
    let mut queue: Vec<_> = clips.into_iter().zip(&restored).collect();
    queue.sort_by_key(|(clip, _)| size(clip));
    let queue = Mutex::new(queue);
    let take_longest = || queue.lock().ok()?.pop();
    let work = || {
        while let Some((clip, place)) = take_longest() {
            let clip = match clip {
                StoredClip::Exact(clip) => Some(clip.into_owned()),
                StoredClip::Packed { name, rig, bytes } => {
                    rigs.get(rig).and_then(|rig| packed::unpack(name.into_owned(), bytes.into_owned(), rig, &allowance))
                }
            };
            place.get_or_init(|| clip.map(Arc::new));
        }
    };
    std::thread::scope(|scope| {
        // A thread that cannot start leaves its share to the others.
        (1..threads).for_each(|_| drop(std::thread::Builder::new().spawn_scoped(scope, work)));
        work();
    });
    restored.iter().map(|clip| clip.get().cloned().flatten()).collect()
}
