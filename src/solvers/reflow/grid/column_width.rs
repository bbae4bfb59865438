//! The width of a column in print. A line is no wider, but with the next word it would be.

use super::print_widths::FACES;
use super::region::percentile;
use super::tuning::*;

/// A line whose paragraph goes on: its width, and its width with the next word, in each face.
pub type FullLine = [[f32; FACES]; 2];

#[derive(Clone, Copy)]
pub struct ColumnWidth {
    pub face: usize,
    /// The column's width in that face, in cells.
    pub width: f32,
    /// How far a line's width may be misjudged, as a share of the column's.
    pub error: f32,
}

impl ColumnWidth {
    /// The face and the width that the fewest lines contradict.
    pub fn of(lines: &[FullLine]) -> Option<Self> {
        let in_face = |face: usize| {
            let mut bounds: Vec<f32> = lines.iter().flatten().map(|bound| bound[face]).collect();
            let width = percentile(&mut bounds, 50)?;
            let misfits = lines
                .iter()
                .filter(|[line, longer]| line[face] > width || longer[face] < width);
            let error = WORD_SHARE * (misfits.count() + 2) as f32 / lines.len() as f32;
            Some(Self { face, width, error })
        };
        (0..FACES)
            .filter_map(in_face)
            .min_by(|a, b| a.error.total_cmp(&b.error))
    }

    /// The logarithm of the chance of misjudging a width by `share` of the column's.
    pub fn stray(&self, share: f32) -> f32 {
        if share <= 0.0 {
            return 0.0;
        }
        // Some of the misfits come from wrong cuts, so the true error is smaller than the measured one.
        let errors = share / (0.6 * self.error);
        -(0.5 * errors * errors)
            .min(2.0 + errors)
            .min(7.0 + 20.0 * share)
    }
}
