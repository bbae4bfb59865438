//! The kinds of value that the interpreter has seen, which native code is compiled to expect.

use rustc_hash::FxHashMap;

use super::kind::Kind;
use crate::value::Value;
use crate::vm::program::{Function, FunctionId};
use crate::vm::step::{Action, Register, Step};
use crate::words::Intrinsic;

/// A step whose guards have failed this often is no longer specialised.
const MAX_FAILURES: u32 = 20;

/// The most blocks that one call of a block is compiled for.
const MAX_CALLEES: usize = 4;

/// The kind that has been seen at each of some places.
#[derive(Clone, Default)]
pub(super) struct Kinds(Vec<Option<Kind>>);

impl Kinds {
    /// Notes a value at a place, and says whether that is news.
    #[inline]
    pub fn note(&mut self, place: usize, value: &Value) -> bool {
        if self.0.len() <= place {
            self.0.resize(place + 1, None);
        }
        let seen = &mut self.0[place];
        if *seen == Some(Kind::Boxed) {
            return false;
        }
        let kind = Kind::of(value);
        let joined = seen.map_or(kind, |old| old.join(kind));
        seen.replace(joined) != Some(joined)
    }

    #[inline]
    fn note_all<'v>(&mut self, values: impl Iterator<Item = &'v Value>) -> bool {
        values.enumerate().fold(false, |is_news, (place, value)| {
            self.note(place, value) | is_news
        })
    }

    pub fn get(&self, place: usize) -> Kind {
        self.0.get(place).copied().flatten().unwrap_or(Kind::Boxed)
    }

    /// The kinds at the first `count` places.
    pub fn first(&self, count: usize) -> Vec<Kind> {
        (0..count).map(|place| self.get(place)).collect()
    }
}

#[derive(Clone, Default)]
pub(super) struct StepProfile {
    pub has_run: bool,
    pub inputs: Kinds,
    pub outputs: Kinds,
    /// Whether its first input has been a map, or a list that is not packed.
    pub saw_unpacked: bool,
    /// The functions that it has called.
    pub callees: Vec<FunctionId>,
    failures: u32,
    /// Whether it has seen a new kind since it was compiled, which would account for its failures.
    is_excused: bool,
}

impl StepProfile {
    /// Whether an input has been seen, and has never had anything to free.
    pub fn holds_only_scalars(&self, input: usize) -> bool {
        !matches!(self.inputs.get(input), Kind::List | Kind::Boxed)
    }

    /// Whether code that is specialised for it keeps giving up, for a reason that no kind shows.
    pub fn keeps_failing(&self) -> bool {
        self.failures >= MAX_FAILURES
    }
}

#[derive(Default)]
pub(super) struct FunctionProfile {
    pub steps: Vec<StepProfile>,
    pub parameters: Kinds,
    pub results: Kinds,
    /// For each step at which native code starts, the registers that are live, and their kinds.
    pub entries: FxHashMap<usize, (Vec<Register>, Kinds)>,
}

#[derive(Default)]
pub(super) struct Profile {
    functions: Vec<FunctionProfile>,
    /// Whether code compiled now would differ from what was compiled last.
    pub has_changed: bool,
}

impl Profile {
    pub fn of(&self, function: FunctionId) -> Option<&FunctionProfile> {
        self.functions
            .get(function)
            .filter(|profile| !profile.steps.is_empty())
    }

    #[inline]
    pub fn edit(&mut self, id: FunctionId, function: &Function) -> &mut FunctionProfile {
        if self.of(id).is_none() {
            self.functions
                .resize_with(self.functions.len().max(id + 1), Default::default);
            self.functions[id]
                .steps
                .resize_with(function.steps.len(), Default::default);
        }
        &mut self.functions[id]
    }

    /// Notes the inputs of a step that is about to run.
    #[inline]
    pub fn note_inputs<'v>(
        &mut self,
        (id, function): (FunctionId, &Function),
        index: usize,
        inputs: impl Iterator<Item = &'v Value> + Clone,
    ) {
        let profile = self.edit(id, function);
        let returns_news = matches!(function.steps[index].action, Action::Return { .. })
            && profile.results.note_all(inputs.clone());
        let step = &mut profile.steps[index];
        let is_unpacked = match inputs.clone().next() {
            Some(Value::List(list)) => !list.is_packed(),
            other => matches!(other, Some(Value::Map(_))),
        };
        let is_news =
            step.inputs.note_all(inputs) | !step.has_run | (is_unpacked && !step.saw_unpacked);
        (step.has_run, step.saw_unpacked) = (true, step.saw_unpacked || is_unpacked);
        step.is_excused |= is_news || returns_news;
        self.has_changed |= is_news || returns_news;
    }

    /// Notes the outputs of a step that has run, in the frame that has these registers.
    #[inline]
    pub fn note_outputs(&mut self, id: FunctionId, index: usize, step: &Step, registers: &[Value]) {
        let outputs = step.outputs.iter().map(|&register| &registers[register]);
        let step = &mut self.functions[id].steps[index];
        let is_news = step.outputs.note_all(outputs);
        step.is_excused |= is_news;
        self.has_changed |= is_news;
    }

    /// Notes that step `index` of `caller` has called a function with these arguments.
    pub fn note_call(
        &mut self,
        (caller, index): (FunctionId, usize),
        (id, function): (FunctionId, &Function),
        arguments: &[Value],
    ) {
        self.has_changed |= self
            .edit(id, function)
            .parameters
            .note_all(arguments.iter());
        let callees = &mut self.functions[caller].steps[index].callees;
        if callees.len() < MAX_CALLEES && !callees.contains(&id) {
            callees.push(id);
            self.has_changed = true;
        }
    }

    /// Notes that native code gave up at a guard of this step.
    pub fn note_failure(&mut self, function: FunctionId, index: usize) {
        let failures = &mut self.functions[function].steps[index].failures;
        *failures = failures.saturating_add(1);
        self.has_changed |= *failures == MAX_FAILURES;
    }

    /// Forgets the failures of the steps whose guards the new kinds may mend.
    pub fn forgive(&mut self, functions: &[Function]) {
        let steps = (self.functions.iter_mut().zip(functions))
            .flat_map(|(profile, function)| profile.steps.iter_mut().zip(&function.steps));
        for (step, code) in steps {
            let reads_an_item = matches!(
                code.intrinsic(),
                Some(Intrinsic::Nth | Intrinsic::Get | Intrinsic::First | Intrinsic::Last)
            );
            // The cause may be a list along a path that is not packed, or a negative position.
            if step.keeps_failing() && reads_an_item && !step.saw_unpacked {
                (step.saw_unpacked, step.is_excused) = (true, true);
            }
            if std::mem::take(&mut step.is_excused) {
                step.failures = 0;
            }
        }
    }
}
