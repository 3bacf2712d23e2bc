//! Whether a pose jumps where one clip gives way to the next, or a loop starts again.

use backlot_timeline::Time;
use backlot_timeline::acting::{Part, Take, Takes};

use super::notebook::{Notebook, Remark};
use super::shoot::Shoot;
use super::{Concern, cuts};
use crate::Address;

/// The share of an actor's height by which a part of it may jump unnoticed.
const POP: f32 = 0.05;
/// Half a millisecond to either side of a seam, in which no clip moves far.
const MARGIN: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 2000);

/// A moment, or a crossfade too short to see, on the action's clock.
struct Seam {
    from: Time,
    to: Time,
    address: Address,
    what: String,
    fix: &'static str,
}

pub(super) fn check(shoot: &Shoot, notebook: &mut Notebook) {
    let (clock, rate) = (&shoot.cutscene.parts().coverage.clock, shoot.cutscene.frame_rate());
    for role in shoot.principals() {
        let (part, actor) = (shoot.cutscene.roles()[role].part(), shoot.actor_address(role));
        let layers = part.performance.layers.iter().map(|layer| &layer.takes);
        let layers = layers.map(|takes| (takes, actor.clone()));
        let lists = [(&part.performance.takes, actor.key("clips"))].into_iter().chain(layers);
        let mut seams: Vec<_> = lists.flat_map(|(takes, address)| seams(shoot, part, takes, &address)).collect();
        seams.sort_by_key(|seam| seam.from);
        seams.dedup_by_key(|seam| seam.from);
        for seam in seams {
            let [from, to] = [seam.from, seam.to].map(|time| clock.playhead_of(time));
            let frame = rate.frames_in(to..to).start;
            if from <= Time::ZERO || frame >= shoot.frames {
                continue;
            }
            let [before, after] = [from - MARGIN, to + MARGIN].map(|time| shoot.stage(time));
            // In the model's space, so that being moved to another mark is no pop.
            let [then, now] = [&before, &after].map(|stage| stage.frame.roles[role].transform.to_affine().inverse());
            let jump = |joint: Option<usize>, point| {
                let [a, b] = [then * before.carry(role, joint), now * after.carry(role, joint)];
                a.transform_point3(point).distance(b.transform_point3(point))
            };
            let pieces = after.pieces(role).map(|(piece, _)| jump(piece.build.joint, piece.bounds.center()));
            let metres = pieces.fold(0.0, f32::max) * after.frame.roles[role].transform.scale.abs().max_element();
            let is_covered =
                || shoot.cuts_to(frame) && !cuts::is_seamless(shoot, shoot.time_of(frame), after.face(role).centre);
            if metres > POP * after.height(role)
                && shoot.sees(&before, role)
                && shoot.sees(&after, role)
                && !is_covered()
            {
                let fault = format!("`{}` pops by {:.0} cm {}", shoot.name(role), metres * 100.0, seam.what);
                let remark = Remark { address: seam.address, fault, fix: seam.fix.into() };
                notebook.flag(
                    Concern::Pop.about(None, role),
                    frame..frame + 1,
                    shoot.patience(0.0, 0.1),
                    metres,
                    || remark,
                );
            }
        }
    }
}

fn seams(shoot: &Shoot, part: &Part, takes: &Takes, address: &Address) -> Vec<Seam> {
    const OVERLAP: &str = "overlap the clips by about 0.25s, so that they crossfade";
    const FADE: &str = "give the clip a `fade` of about 0.25s";
    const LOOP: &str = "shorten its `length`, set `loop = false`, or crossfade it into itself";
    let (name, frame) = (|take: &Take| &part.clips[take.clip].name, shoot.time_of(1));
    let end = shoot.cutscene.parts().coverage.action(shoot.time_of(shoot.frames).into()).playhead;
    let mut seams = Vec::new();
    let mut add = |from, to, what, fix| seams.push(Seam { from, to, address: address.clone(), what, fix });
    for (index, take) in takes.all().iter().enumerate() {
        match index.checked_sub(1).map(|before| &takes.all()[before]).filter(|before| before.end <= take.start + frame)
        {
            Some(before) => {
                let what = format!("from the clip `{}` to `{}`", name(before), name(take));
                add(take.start, take.start.max(before.end), what, OVERLAP);
            }
            None => add(take.start, take.start, format!("as the clip `{}` starts", name(take)), FADE),
        }
        if takes.all().get(index + 1).is_none_or(|next| next.start != take.end) {
            add(take.end, take.end, format!("as the clip `{}` ends", name(take)), FADE);
        }
        let span = (take.to - take.from).seconds();
        if take.looped && take.speed > 0.0 && span / take.speed > frame.seconds() {
            let lap = |lap: u32| {
                take.start + Time::from_seconds((f64::from(lap) * span - take.offset.seconds() % span) / take.speed)
            };
            for at in (1..).map(lap).take_while(|&at| at + frame < take.end && at < end) {
                add(at, at, format!("as the clip `{}` loops", name(take)), LOOP);
            }
        }
    }
    seams
}
