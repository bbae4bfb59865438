//! Splits the crossing graph into components, in near-linear time and without listing its edges.

use super::chord::{Chord, Kept, closings};

/// Keeps every component that fits whole, and returns the others, the knots, from left to right.
pub fn untangle(chords: &[Chord], kept: &mut Kept) -> Vec<Vec<Chord>> {
    let mut forest = link_crossings(chords);
    let mut members: Vec<_> = (0..chords.len())
        .map(|index| {
            let (root, flipped) = forest.find(index);
            (root, index, usize::from(flipped))
        })
        .collect();
    members.sort_by_key(|member| member.0);
    let mut knots = Vec::new();
    let mut stacks = [Vec::new(), Vec::new()];
    for component in members.chunk_by(|x, y| x.0 == y.0) {
        let coloured = || (component.iter()).map(|&(_, index, colour)| (&chords[index], colour));
        if uncrossed(coloured(), &mut stacks) {
            coloured().for_each(|(chord, colour)| kept.keep(chord, colour));
        } else {
            knots.push(coloured().map(|(chord, _)| *chord).collect());
        }
    }
    knots
}

/// Whether no two chords of one colour cross.
fn uncrossed<'a>(
    mut coloured: impl Iterator<Item = (&'a Chord, usize)>,
    stacks: &mut [Vec<u32>; 2],
) -> bool {
    stacks.iter_mut().for_each(Vec::clear);
    coloured.all(|(chord, colour)| {
        let ends = &mut stacks[colour];
        while ends.pop_if(|end| *end <= chord.start).is_some() {}
        let nested = ends.last().is_none_or(|&end| chord.end <= end);
        ends.push(chord.end);
        nested
    })
}

/// Joins crossing chords, in opposite colours wherever the component has a two-colouring.
fn link_crossings(chords: &[Chord]) -> Forest {
    /// Open chords that opened one after another, and must share a colour.
    struct Run {
        first: usize,
        open: usize,
    }
    let mut forest = Forest((0..chords.len()).map(|index| (index, false)).collect());
    let mut runs: Vec<Run> = Vec::new();
    let mut opened = 0;
    for closing in closings(chords) {
        runs.extend((opened..closing.opened).map(|first| Run { first, open: 1 }));
        opened = closing.opened;
        let mut crossed: Option<Run> = None;
        while let Some(mut run) = runs.pop_if(|run| run.first > closing.chord) {
            forest.oppose(closing.chord, run.first);
            run.open += crossed.map_or(0, |later| later.open);
            crossed = Some(run);
        }
        runs.pop_if(|own| {
            own.open -= 1;
            own.open == 0
        });
        runs.extend(crossed);
    }
    forest
}

/// Union-find: for each chord, its parent and whether their colours differ.
struct Forest(Vec<(usize, bool)>);

impl Forest {
    fn find(&mut self, mut node: usize) -> (usize, bool) {
        let mut flipped = false;
        while self.0[node].0 != node {
            let (parent, to_parent) = self.0[node];
            let (grandparent, beyond) = self.0[parent];
            self.0[node] = (grandparent, to_parent ^ beyond);
            flipped ^= to_parent ^ beyond;
            node = grandparent;
        }
        (node, flipped)
    }

    fn oppose(&mut self, a: usize, b: usize) {
        let ((a, a_flipped), (b, b_flipped)) = (self.find(a), self.find(b));
        if a != b {
            self.0[a.max(b)] = (a.min(b), a_flipped == b_flipped);
        }
    }
}
