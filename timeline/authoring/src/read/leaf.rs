//! The meaning of single values. The validator reports these errors; the reader passes over them.

use backlot_timeline::{FrameRate, Time};
use glam::Vec3;

use crate::Value;
use crate::document::number_text;
use crate::schema::{Kind, Limits};

/// The end of a sentence that starts with the property's name.
pub(super) type Complaint = String;

pub(super) fn mismatch(kind: &Kind, value: &Value) -> Complaint {
    format!("must be {}, not {}", kind.describe(), value.describe())
}

pub(super) fn number(value: &Value, kind: &Kind, limits: Limits) -> Result<f64, Complaint> {
    match value.as_number() {
        Some(number) if !number.is_finite() => Err(format!("must be a finite number, not {}", value.describe())),
        Some(number) if !matches!(kind, Kind::Integer) || number.fract() == 0.0 => within(number, limits, ""),
        _ => Err(mismatch(kind, value)),
    }
}

fn within(number: f64, limits: Limits, unit: &str) -> Result<f64, Complaint> {
    let (least, most) = (limits.least.unwrap_or(-Limits::LARGEST), limits.most.unwrap_or(Limits::LARGEST));
    // What is above the limit must still be so as an `f32`.
    let (rule, limit) = if limits.above && (number as f32 - least as f32) < f32::MIN_POSITIVE {
        ("above", least)
    } else if number < least {
        ("at least", least)
    } else if number > most {
        ("at most", most)
    } else {
        return Ok(number);
    };
    Err(format!("must be {rule} {}{unit}, not {}{unit}", number_text(limit), number_text(number)))
}

/// Two numbers leave `z` at zero.
pub(super) fn vector(value: &Value, kind: &Kind, limits: Limits) -> Result<Vec3, Complaint> {
    let count = if matches!(kind, Kind::Vec2) { 2 } else { 3 };
    match (kind, value) {
        (Kind::Scale, Value::Number(_)) => number(value, kind, limits).map(|number| Vec3::splat(number as f32)),
        (Kind::Color, Value::Text(text)) => hex_color(text).ok_or_else(|| mismatch(kind, value)),
        (_, Value::List(items)) if items.len() == count => {
            let mut vector = Vec3::ZERO;
            for (axis, item) in items.iter().enumerate() {
                if item.as_number().is_none() {
                    return Err(format!("must be {}, but one is {}", kind.describe(), item.describe()));
                }
                vector[axis] = number(item, kind, limits)? as f32;
            }
            Ok(vector)
        }
        _ => Err(mismatch(kind, value)),
    }
}

fn hex_color(text: &str) -> Option<Vec3> {
    let is_hex = |digits: &&str| digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let [_, red, green, blue] =
        u32::from_str_radix(text.trim().strip_prefix('#').filter(is_hex)?, 16).ok()?.to_be_bytes();
    Some(Vec3::from_array([red, green, blue].map(|byte| {
        let encoded = f64::from(byte) / 255.0;
        (if encoded <= 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }) as f32
    })))
}

/// Every time in a source is read here.
pub(crate) fn time(value: &Value, kind: &Kind, limits: Limits, rate: FrameRate) -> Result<Time, Complaint> {
    let time = match value {
        Value::Text(text) => rate.parse_time(text).map_err(|error| format!("cannot be read: {error}"))?,
        Value::Number(seconds) if !seconds.is_finite() => return Err(mismatch(kind, value)),
        Value::Number(seconds) => Time::from_seconds(*seconds),
        _ => return Err(mismatch(kind, value)),
    };
    if !time.is_within_limit() {
        return Err(format!("is {} seconds, beyond the limit of 24 hours", value.describe()));
    }
    within(time.seconds(), limits, "s").map(|_| time)
}

pub(crate) fn frame_rate(value: &Value) -> Result<FrameRate, Complaint> {
    let rate = match value {
        Value::Number(fps) => FrameRate::from_fps(*fps),
        Value::Text(text) => text.parse(),
        _ => return Err(mismatch(&Kind::FrameRate, value)),
    };
    rate.map_err(|error| format!("cannot be used: {error}"))
}
