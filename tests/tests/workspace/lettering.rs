//! Text in other scripts, judged by its ink. These use the system's fonts.

use backlot_player::{Fonts, Lettering, TextStyle};

fn set(language: &str, text: &str, width: f32) -> Lettering {
    let mut style = TextStyle::default();
    (style.size, style.width) = (40.0, width);
    Fonts::new(language).draw(text, &style)
}

/// The left, top, right and bottom of each piece of ink, from left to right.
fn pieces(lettering: &Lettering) -> Vec<[i32; 4]> {
    let width = lettering.width as i32;
    let inked = (0..).zip(lettering.rgba.chunks(4)).filter(|(_, pixel)| pixel[3] > 100);
    let mut ink: std::collections::BTreeSet<_> = inked.map(|(index, _)| (index % width, index / width)).collect();
    let mut pieces = Vec::new();
    while let Some((x, y)) = ink.pop_first() {
        let (mut bounds, mut reached) = ([x, y, x, y], vec![(x, y)]);
        while let Some((x, y)) = reached.pop() {
            bounds = [bounds[0].min(x), bounds[1].min(y), bounds[2].max(x), bounds[3].max(y)];
            reached.extend((0..9).map(|near| (x + near % 3 - 1, y + near / 3 - 1)).filter(|near| ink.remove(near)));
        }
        pieces.push(bounds);
    }
    pieces
}

#[test]
#[ignore = "needs the Noto fonts"]
fn arabic_is_joined_and_runs_from_the_right() {
    // An alef, which joins nothing after it, and then four letters that all join and have no dots.
    let found = pieces(&set("ar", "السمع", 1000.0));
    let widths: Vec<_> = found.iter().map(|piece| piece[2] - piece[0]).collect();
    assert!(widths.len() == 2 && widths[0] > 60 && widths[1] < 8, "{found:?}");
    // A full stop ends the sentence, which is at the left.
    let first = pieces(&set("ar", "السمع.", 1000.0))[0];
    assert!(first[2] - first[0] < 8 && first[3] - first[1] < 8, "{first:?}");
}

#[test]
#[ignore = "needs the Noto fonts"]
fn japanese_breaks_without_spaces_and_no_row_starts_with_a_full_stop() {
    // Each of these characters is one bar, an em wide. Four fit in a row, which would leave the stop alone.
    let found = pieces(&set("ja", "一一一一。", 165.0));
    let (stop, bars) = found.iter().partition::<Vec<&[i32; 4]>, _>(|piece| piece[2] - piece[0] < 20);
    let beside_it = bars.iter().filter(|bar| (bar[1] - stop[0][1]).abs() < 20 && bar[0] < stop[0][0]).count();
    assert_eq!((bars.len(), stop.len()), (4, 1));
    assert!((1..4).contains(&beside_it), "{found:?}");
}

#[test]
#[ignore = "needs the Noto fonts"]
fn cyrillic_has_its_own_letters() {
    assert_eq!(["Ж", "Й", "Ы", "Ё"].map(|letter| pieces(&set("ru", letter, 1000.0)).len()), [1, 2, 2, 3]);
}

#[test]
fn rows_are_evened_out_and_no_text_is_too_odd_to_set() {
    let wrapped = set("en", "HHH HHH HHH HHH", 330.0);
    let upper = pieces(&wrapped).iter().filter(|piece| piece[3] < wrapped.height as i32 / 2).count();
    assert_eq!((pieces(&wrapped).len(), upper), (12, 6));
    for text in ["", " \n\t", "\0\u{202e}\u{7}", "\u{301}", &"\u{200b}".repeat(10_000), &"W".repeat(100)] {
        let lettering = set("en", text, 600.0);
        assert!(lettering.rgba.len() == (lettering.width * lettering.height * 4) as usize && lettering.width < 640);
    }
}
