//! A great many short chords, with a few long ones across them.
//!
//! A sweep would have to remember every combination of the long chords. But a long chord meets
//! the short ones only at its two ends, so its weight can be shared out among three copies:
//! one at each end, which are swept with the short chords, and one that meets only the other long
//! chords. The two best layouts add up to a bound. Weight is moved among the copies until they
//! agree, and then the long chords' layout, with the short chords swept round it, meets the bound.

use super::chord::{Chord, Kept};
use super::search::best_layout;
use super::sweep::{LongChordEnd, Placement, is_narrow, sweep};
use super::tracker::{Halt, Tracker};

/// A chord is long if it is this many times the length that nine in ten are within.
const LONG: u32 = 16;

/// A sweep copes with fewer long chords than this by itself.
const MIN_LONG_CHORDS: usize = 4;

const ROUNDS: usize = 12;

/// Weights are scaled by this while ends are tried, so that 1 can break ties.
const SCALE: i64 = 64;

/// The best layout found.
#[derive(Default)]
pub struct LongChordLayout {
    pub found: Kept,
    /// Whether the proof now shows that none is better.
    pub is_best: bool,
}

/// Solves chords of this shape, if it can.
pub fn solve_by_ends(chords: &[Chord], tracker: &mut Tracker) -> Result<LongChordLayout, Halt> {
    let mut attempt = LongChordLayout::default();
    let Some((long, short)) = separate(chords) else {
        return Ok(attempt);
    };
    let scale = |&chord: &Chord| Chord {
        weight: SCALE * chord.weight,
        ..chord
    };
    let scaled: Vec<_> = short.iter().map(scale).collect();
    let mut shares = vec![[0; 2]; long.len()];
    for round in 0..ROUNDS {
        // An end with no share is taken if it costs nothing, and any other only if it gains.
        let ends = ends_of(&long, |index, end| {
            Some(Placement::Optional((SCALE * shares[index][end] - 1).abs()))
        });
        let Some(tried) = sweep(&scaled, &ends, 0, 0, tracker)? else {
            break;
        };
        let proved = tracker.proof.len();
        let rows = long.iter().zip(&shares);
        tracker.proof.add(
            "ends",
            rows.clone()
                .flat_map(|(chord, &[a, b])| [chord.id.into(), a, b]),
        );
        let middles = rows.map(|(&chord, [a, b])| Chord {
            weight: chord.weight - a - b,
            price: 0.0,
            ..chord
        });
        let middles = best_layout(
            middles.filter(|chord| chord.weight > 0).collect(),
            true,
            tracker,
        )?;
        let sides = Vec::from_iter(long.iter().map(|chord| middles.side_of(chord)));

        if round > 0 || tried.ends.len() == ends.len() {
            let forced = ends_of(&long, |index, _| sides[index].map(Placement::Forced));
            if let Some(mut kept) = sweep(&short, &forced, 0, 0, tracker)? {
                let placed = long
                    .iter()
                    .zip(&sides)
                    .filter_map(|(chord, &side)| Some((chord, side?)));
                placed.for_each(|(chord, side)| kept.keep(chord, side));
                if kept.weight > attempt.found.weight {
                    attempt.found = kept;
                }
            }
            let share =
                |index: usize, end: usize| Some(shares[index][end]).filter(|&share| share > 0);
            let ends = ends_of(&long, |index, end| {
                share(index, end).map(Placement::Optional)
            });
            let bound =
                sweep(&short, &ends, 0, 0, tracker)?.map(|kept| kept.weight + middles.weight);
            attempt.is_best = bound == Some(attempt.found.weight);
            if attempt.is_best {
                break;
            }
        }
        tracker.proof.truncate(proved);
        let before = shares.clone();
        for (index, chord) in long.iter().enumerate() {
            let is_taken =
                [chord.start, chord.end].map(|point| tried.ends.contains(&(chord.id, point)));
            reshare(
                &mut shares[index],
                chord.weight,
                is_taken,
                sides[index].is_some(),
            );
        }
        if shares == before {
            break;
        }
    }
    Ok(attempt)
}

/// The long chords and the short ones, if a sweep could take the short ones alone.
fn separate(chords: &[Chord]) -> Option<(Vec<Chord>, Vec<Chord>)> {
    let points = chords.iter().map(|chord| chord.end + 1).max()?;
    let length = |chord: &Chord| chord.length(points);
    let mut lengths: Vec<_> = chords.iter().map(length).collect();
    let usual = *lengths.select_nth_unstable(chords.len() * 9 / 10).1;
    let (long, short): (Vec<_>, Vec<_>) = chords
        .iter()
        .partition(|chord| length(chord) / LONG > usual);
    (long.len() >= MIN_LONG_CHORDS && is_narrow(&short)).then_some((long, short))
}

/// The ends, from left to right, that `placement` has a use for.
fn ends_of(
    long: &[Chord],
    placement: impl Fn(usize, usize) -> Option<Placement>,
) -> Vec<LongChordEnd> {
    let mut ends = Vec::new();
    for (index, &chord) in long.iter().enumerate() {
        for (end, point) in [chord.start, chord.end].into_iter().enumerate() {
            ends.extend(placement(index, end).map(|placement| LongChordEnd {
                point,
                chord,
                placement,
            }));
        }
    }
    ends.sort_by_key(|end| end.point);
    ends
}

/// Moves a unit of a chord's weight from a copy that was taken to one that was not.
fn reshare(shares: &mut [i64; 2], weight: i64, is_taken: [bool; 2], is_middle_taken: bool) {
    let donor = (0..2).find(|&end| is_taken[end] && shares[end] > 0);
    match (donor, (0..2).find(|&end| !is_taken[end])) {
        (Some(donor), Some(refused)) => {
            shares[donor] -= 1;
            shares[refused] += 1;
        }
        (Some(donor), None) if !is_middle_taken => shares[donor] -= 1,
        (None, Some(refused)) if shares[0] + shares[1] < weight => shares[refused] += 1,
        _ => {}
    }
}
