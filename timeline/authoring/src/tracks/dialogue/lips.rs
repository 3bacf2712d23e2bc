//! How far a mouth is open through a line: from the voice's loudness, or with no voice from the words.

use std::sync::Arc;

use backlot_assets::Audio;
use backlot_timeline::{Line, Time};

const RATE: f64 = Line::OPENINGS_A_SECOND;
/// Hertz. Vowels are loud between these; hum and the hiss of an "s", which leave the mouth shut, are not.
const VOWELS: [f32; 2] = [250.0, 2500.0];
/// Of the loud parts' level: below it, the sound is the room's.
const GATE: f32 = 0.08;
/// A quieter recording than this is silence, and is not made louder.
const FAINTEST: f32 = 0.002;
/// How much of the way to a wider and to a narrower opening the mouth goes in one step.
const OPENING: f32 = 0.75;
const CLOSING: f32 = 0.55;
const LETTERS_A_SECOND: f64 = 14.0;

pub(crate) fn heard(audio: &Audio) -> Arc<[u8]> {
    let rate = audio.sample_rate as f32;
    let pull = VOWELS.map(|hertz| 1.0 - (-std::f32::consts::TAU * hertz / rate).exp());
    let mut power = vec![0.0; (audio.seconds().min(Time::LIMIT.seconds()) * RATE) as usize + 1];
    let (mut low, mut high) = (0.0, 0.0);
    let step = f64::from(audio.sample_rate) / RATE;
    for (index, sum) in power.iter_mut().enumerate() {
        // Each reading is of the sound just to come, which makes up for the lag of the smoothing.
        let edge = |index: usize| ((index as f64 * step) as usize).min(audio.frames.len());
        for [left, right] in &audio.frames[edge(index)..edge(index + 1)] {
            let sample = (left + right).clamp(-8.0, 8.0) / 2.0;
            low += (sample - low) * pull[0];
            high += (sample - low - high) * pull[1];
            *sum += high * high;
        }
    }
    let levels: Vec<_> = power.into_iter().map(|sum: f32| (sum / step as f32).sqrt()).collect();
    let peak = levels.iter().copied().fold(0.0, f32::max);
    let mut sounding: Vec<_> = levels.iter().copied().filter(|level| *level > GATE * peak).collect();
    sounding.sort_by(f32::total_cmp);
    let loud = sounding.get(sounding.len() * 9 / 10).map_or(FAINTEST, |loud| loud.max(FAINTEST));
    smoothed(levels.into_iter().map(|level| ((level / loud - GATE) / (1.0 - GATE)).clamp(0.0, 1.0).powf(0.75)))
}

/// For a line that has not been recorded yet.
pub(super) fn mimed(text: &str, length: Time) -> Arc<[u8]> {
    let shape = |(index, letter): (usize, char)| match letter.to_lowercase().next().unwrap_or(letter) {
        'a' | 'o' | 'ä' | 'à' | 'á' | 'â' | 'ó' | 'ö' | 'а' | 'о' | 'я' => 1.0,
        'e' | 'i' | 'u' | 'y' | 'é' | 'è' | 'í' | 'ü' | 'е' | 'и' | 'у' | 'ы' | 'э' | 'ю' => 0.65,
        'm' | 'b' | 'p' | 'м' | 'б' | 'п' => 0.0,
        // Scripts that do not spell their vowels apart.
        letter if letter.is_alphanumeric() && letter > '\u{52f}' => [0.8, 0.15][index % 2],
        letter if letter.is_alphanumeric() => 0.2,
        _ => 0.0,
    };
    let shapes: Vec<f32> = text.chars().enumerate().map(shape).collect();
    let seconds = (shapes.len() as f64 / LETTERS_A_SECOND).min(length.seconds() * 0.9);
    let steps = (seconds * RATE) as usize;
    smoothed((0..steps).map(|step| shapes[step * shapes.len() / steps]).chain([0.0; 4]))
}

/// It starts and ends shut.
fn smoothed(wanted: impl Iterator<Item = f32>) -> Arc<[u8]> {
    let mut openings: Vec<_> = wanted
        .scan(0.0, |opening: &mut f32, wanted| {
            *opening += (wanted - *opening) * if wanted > *opening { OPENING } else { CLOSING };
            Some(*opening)
        })
        .collect();
    const RAMP: f32 = 3.0;
    let count = openings.len();
    for (index, opening) in openings.iter_mut().enumerate() {
        *opening *= (index.min(count - 1 - index) as f32 / RAMP).min(1.0);
    }
    openings.into_iter().map(|opening| (opening * 255.0).round() as u8).collect()
}
