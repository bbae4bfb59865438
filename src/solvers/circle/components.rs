//! Splits the crossing graph into components, in near-linear time and without listing its edges.

use std::collections::VecDeque;

use super::Side;
use super::chord::{Chord, Kept, closings};
use super::tracker::{Halt, Tracker};

/// A layout of the components that fit whole, and the other components, smallest first.
pub fn split(chords: &[Chord]) -> (Kept, Vec<Vec<Chord>>) {
    let mut forest = link_crossings(chords);
    let mut members: Vec<_> = (0..chords.len())
        .map(|index| {
            let (root, flipped) = forest.find(index);
            (root, index, usize::from(flipped))
        })
        .collect();
    members.sort_by_key(|member| member.0);
    let (mut kept, mut others) = (Kept::default(), Vec::new());
    let mut stacks = [Vec::new(), Vec::new()];
    for component in members.chunk_by(|x, y| x.0 == y.0) {
        let coloured = || (component.iter()).map(|&(_, index, colour)| (&chords[index], colour));
        if uncrossed(coloured(), &mut stacks) {
            coloured().for_each(|(chord, colour)| kept.keep(chord, Side::BOTH[colour]));
        } else {
            others.push(coloured().map(|(chord, _)| *chord).collect());
        }
    }
    others.sort_by_key(Vec::len);
    (kept, others)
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
fn link_crossings(chords: &[Chord]) -> UnionFind {
    /// Open chords that opened one after another, and must share a colour.
    struct OpenRun {
        first: usize,
        open: usize,
    }
    let mut forest = UnionFind((0..chords.len()).map(|index| (index, false)).collect());
    let mut runs: Vec<OpenRun> = Vec::new();
    let mut opened = 0;
    for closing in closings(chords) {
        runs.extend((opened..closing.opened).map(|first| OpenRun { first, open: 1 }));
        opened = closing.opened;
        let mut crossed: Option<OpenRun> = None;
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
struct UnionFind(Vec<(usize, bool)>);

impl UnionFind {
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

/// The ids of an odd number of chords, each crossing the next and the last the first, if there are any.
pub fn odd_cycle(chords: &[Chord], tracker: &mut Tracker) -> Result<Vec<u32>, Halt> {
    let closings = closings(chords);
    let mut closes = vec![0; chords.len()];
    (closings.iter().enumerate()).for_each(|(rank, closing)| closes[closing.chord] = rank);
    // For each chord that the breadth-first search has reached: its parent and its depth.
    let mut reached: Vec<Option<(usize, usize)>> = vec![None; chords.len()];
    for root in 0..chords.len() {
        if reached[root].is_some() {
            continue;
        }
        reached[root] = Some((root, 0));
        let mut queue = VecDeque::from([(root, 0)]);
        while let Some((chord, depth)) = queue.pop_front() {
            // Whatever crosses a chord opens or closes under it.
            let opening = chord + 1..closings[closes[chord]].opened;
            let earlier = closings[..closes[chord]].iter().rev();
            let closing = earlier.take_while(|closing| closing.opened > chord);
            tracker.spend(4 * opening.len() + 4)?;
            for other in opening.chain(closing.map(|closing| closing.chord)) {
                match reached[other] {
                    _ if !chords[chord].crosses(&chords[other]) => {}
                    None => {
                        reached[other] = Some((chord, depth + 1));
                        queue.push_back((other, depth + 1));
                    }
                    Some((_, level)) if level == depth => {
                        let cycle = join_paths(chord, other, &reached);
                        return Ok(cycle.into_iter().map(|index| chords[index].id).collect());
                    }
                    Some(_) => {}
                }
            }
        }
    }
    Ok(Vec::new())
}

/// The cycle that runs from the common ancestor of two nodes of equal depth through both of them.
fn join_paths(mut a: usize, mut b: usize, tree: &[Option<(usize, usize)>]) -> VecDeque<usize> {
    let parent = |node: usize| tree[node].map_or(node, |(parent, _)| parent);
    let mut cycle = VecDeque::new();
    while a != b {
        cycle.push_front(a);
        cycle.push_back(b);
        (a, b) = (parent(a), parent(b));
    }
    cycle.push_front(a);
    cycle
}
