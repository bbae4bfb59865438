//! Finds where each value dies. Its last reader takes it rather than copy it, and where it has no
//! last reader it is released, so that a list is changed in place whenever nothing else needs it.

use std::ops::RangeInclusive;

use super::Draft;
use crate::budget::Budget;
use crate::diagnostic::Result;
use crate::vm::step::{Action, Operand, Register, Step};

/// The moments at which a register is in use. Step `n` reads at `2n` and writes at `2n + 1`.
pub(super) type Lifetime = RangeInclusive<usize>;

/// How many steps all the registers together are followed through, before that is cut short.
const MAX_STEPS_FOLLOWED: usize = 10_000_000;

/// After that, a register that is live for more steps than this is taken to be live throughout.
/// Otherwise thousands of variables in one word would take quadratic time.
const SHORT_LIFE: usize = 200;

/// Marks last reads and adds releases. Returns the lifetime of each register that is used.
pub(super) fn find(draft: &mut Draft, budget: &Budget) -> Result<Vec<Option<Lifetime>>> {
    let graph = Graph::new(draft);
    let count = draft.steps.len();
    // A step is marked by writing the register that is being followed, so nothing needs clearing.
    let (mut live_in, mut live_out, mut written) =
        (vec![None; count], vec![None; count], vec![None; count]);
    let (mut lifetimes, mut releases) = (Vec::with_capacity(draft.registers), Vec::new());
    let mut is_caught = vec![None; count];
    let (mut pending, mut passed, mut guarded) = (Vec::new(), Vec::new(), Vec::new());
    let mut steps_left = MAX_STEPS_FOLLOWED;

    for register in 0..draft.registers {
        let mark = Some(register);
        let (readers, writers) = (&graph.readers[register], &graph.writers[register]);
        writers.iter().for_each(|&step| written[step] = mark);
        readers.iter().for_each(|&step| live_in[step] = mark);
        pending.extend_from_slice(readers);
        passed.clear();
        guarded.clear();
        while let Some(step) = pending.pop_if(|_| passed.len() <= steps_left.max(SHORT_LIFE)) {
            // A handler needs the value that the register had before the step that failed.
            for &failing in &graph.guarded[step] {
                is_caught[failing] = mark;
                if std::mem::replace(&mut live_in[failing], mark) != mark {
                    guarded.push(failing);
                    pending.push(failing);
                }
            }
            for &before in &graph.predecessors[step] {
                if std::mem::replace(&mut live_out[before], mark) != mark {
                    passed.push(before);
                    if written[before] != mark
                        && std::mem::replace(&mut live_in[before], mark) != mark
                    {
                        pending.push(before);
                    }
                }
            }
        }
        budget.charge_items(passed.len())?;
        steps_left = steps_left.saturating_sub(passed.len());
        let lives_throughout = !pending.is_empty();
        pending.clear();

        for &step in readers
            .iter()
            .filter(|&&step| !lives_throughout && live_out[step] != mark || written[step] == mark)
        {
            let reader = &draft.steps[step];
            let is_restored = reader.is_atomic_change()
                && reader.reads().filter(|&read| read == register).count() == 1
                && reader.inputs[0].is(register);
            if (is_caught[step] == mark || lives_throughout && reader.handler.is_some())
                && !is_restored
            {
                continue;
            }
            if let Some(last) = draft.steps[step]
                .inputs
                .iter_mut()
                .rfind(|input| input.is(register))
            {
                *last = Operand::Take(register);
            }
        }
        if lives_throughout {
            lifetimes.push(Some(0..=2 * count));
            continue;
        }
        let first_release = releases.len();
        let after_a_value = passed
            .iter()
            .chain(writers)
            .chain(&guarded)
            .chain(readers.iter().filter(|&&step| is_caught[step] == mark))
            .flat_map(|&step| graph.successors(step));
        let at_entry = (register < draft.inputs).then_some(0);
        for dead in after_a_value
            .chain(at_entry)
            .filter(|&step| live_in[step] != mark)
        {
            let is_label = matches!(draft.steps[dead].action, Action::Label(_));
            releases.push((dead + usize::from(is_label), register));
        }
        let reads = readers
            .iter()
            .chain(&guarded)
            .copied()
            .chain(releases[first_release..].iter().map(|&(step, _)| step));
        let moments =
            (reads.map(|step| 2 * step))
                .chain(writers.iter().map(|step| 2 * step + 1))
                .chain(passed.iter().flat_map(|&step| {
                    [2 * step + usize::from(live_in[step] != mark), 2 * step + 1]
                }));
        lifetimes.push(
            moments
                .clone()
                .min()
                .zip(moments.max())
                .map(|(first, last)| first..=last),
        );
    }
    add_releases(draft, releases);
    Ok(lifetimes)
}

/// Puts a release of each register in front of its step.
fn add_releases(draft: &mut Draft, mut releases: Vec<(usize, Register)>) {
    releases.sort_unstable();
    releases.dedup();
    let mut releases = releases.into_iter().peekable();
    for (index, step) in std::mem::take(&mut draft.steps).into_iter().enumerate() {
        while let Some((_, register)) = releases.next_if(|&(before, _)| before == index) {
            let (inputs, location) = (vec![Operand::Take(register)], step.location.clone());
            draft.steps.push(Step {
                action: Action::Release,
                inputs,
                outputs: Vec::new(),
                path: 0,
                handler: None,
                location,
            });
        }
        draft.steps.push(step);
    }
}

struct Graph {
    /// For each step, the next one and the one that it jumps to, where there are such.
    edges: Vec<[Option<usize>; 2]>,
    predecessors: Vec<Vec<usize>>,
    /// For each step that starts a handler, the steps whose errors go there.
    guarded: Vec<Vec<usize>>,
    /// For each register, the steps that read it and those that write it.
    readers: Vec<Vec<usize>>,
    writers: Vec<Vec<usize>>,
}

impl Graph {
    fn new(draft: &Draft) -> Self {
        let (steps, mut places) = (&draft.steps, vec![0; draft.labels]);
        for (index, step) in steps.iter().enumerate() {
            if let Action::Label(label) = step.action {
                places[label] = index;
            }
        }
        let mut graph = Self {
            edges: Vec::with_capacity(steps.len()),
            predecessors: vec![Vec::new(); steps.len()],
            guarded: vec![Vec::new(); steps.len()],
            readers: vec![Vec::new(); draft.registers],
            writers: vec![Vec::new(); draft.registers],
        };
        for (index, step) in steps.iter().enumerate() {
            let next = (step.falls_through() && index + 1 < steps.len()).then_some(index + 1);
            let edges = [next, step.target().map(|label| places[label])];
            edges
                .iter()
                .flatten()
                .for_each(|&after| graph.predecessors[after].push(index));
            graph.edges.push(edges);
            if let Some(handler) = step.handler {
                graph.guarded[places[handler]].push(index);
            }
            step.reads()
                .for_each(|register| graph.readers[register].push(index));
            step.outputs
                .iter()
                .for_each(|&register| graph.writers[register].push(index));
        }
        graph
    }

    fn successors(&self, step: usize) -> impl Iterator<Item = usize> {
        self.edges[step].into_iter().flatten()
    }
}
