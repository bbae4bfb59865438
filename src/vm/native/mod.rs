//! Compiles hot code to machine code, with Cranelift.
//!
//! Once a statement has run for a while, the interpreter keeps a [`Profile`] of the kinds of value
//! that it sees. Code that stays hot is then compiled to expect those kinds, and holds them in
//! machine registers. A step that has no such form is handed to the interpreter, so a word's meaning
//! and its errors are written once.
//!
//! When a guard fails, or anything else unusual happens, native code *exits*: each of its frames
//! writes its registers back and returns, and the interpreter carries on from there. So errors,
//! `try`, the limits and Ctrl-C are all the interpreter's business. Code lasts for one statement,
//! during which no word, setting or outside global can change.

mod fast_paths;
mod kind;
mod profile;
mod raw;
mod route;
mod runtime;
mod spare_lists;
mod steps;
mod translate;

use std::rc::Rc;

use profile::Profile;
use raw::CodeMemory;
use runtime::{Exchange, ExitSite};
use rustc_hash::{FxHashMap, FxHashSet};
use steps::StepSite;

use super::interpreter::{Frame, Interpreter};
use super::program::{Function, FunctionId};
use super::step::{Register, Step};
use crate::diagnostic::Result;
use crate::value::Value;

/// When code is compiled to machine code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tier {
    /// Once it is hot.
    #[default]
    Automatic,
    /// Never.
    Interpreted,
    /// Almost at once, to test the compiler.
    Eager,
}

/// How many steps are interpreted before a profile is kept, and then before the first compilation.
const STEPS_UNPROFILED: usize = 20_000;
const STEPS_PROFILED: usize = 20_000;

/// How many steps are interpreted before the next compilation, for each that the last one compiled.
/// It keeps the time spent compiling in proportion.
const STEPS_PER_STEP_COMPILED: usize = 100;

/// About how many steps could be interpreted in the time of one entry and exit.
const STEPS_PER_ENTRY: usize = 10;

/// How many places in a row are tried for something new to compile.
const MAX_RETRIES: usize = 8;

/// The most registers and steps in a function that is compiled.
const MAX_FRAME: usize = 250;
const MAX_STEPS: usize = 4_000;

/// The native tier of one run of the interpreter.
#[derive(Default)]
pub(super) struct Native<'a> {
    tier: Tier,
    /// How many more steps are interpreted before the next decision.
    countdown: usize,
    /// How many steps the next wait is to be.
    interval: usize,
    /// How many decisions in a row have found nothing new to compile.
    retries: usize,
    profile: Option<Profile>,
    code: Option<Code<'a>>,
    exchange: Exchange,
}

/// Everything that has been compiled from one state of the profile.
struct Code<'a> {
    memory: CodeMemory,
    /// Where native code can start, by function and step.
    entries: FxHashMap<(FunctionId, usize), Entry>,
    callables: FxHashMap<FunctionId, translate::Callable>,
    /// What the code refers to by address, and then by number.
    exit_sites: Vec<Rc<ExitSite>>,
    step_sites: Vec<Rc<StepSite<'a>>>,
    constants: Vec<Value>,
    /// The number of each constant, by the address that it was copied from.
    constant_numbers: FxHashMap<usize, usize>,
}

struct Entry {
    function: cranelift_module::FuncId,
    /// The registers that it takes unboxed.
    inputs: Box<[(Register, kind::Kind)]>,
}

impl Native<'_> {
    pub fn new(tier: Tier) -> Self {
        let (countdown, interval) = match tier {
            Tier::Automatic => (STEPS_UNPROFILED, STEPS_PROFILED),
            Tier::Interpreted => (usize::MAX, 0),
            Tier::Eager => (0, 1),
        };
        let profile = (tier == Tier::Eager).then(Profile::default);
        Self {
            tier,
            countdown,
            interval,
            profile,
            ..Self::default()
        }
    }

    #[inline(always)]
    pub fn is_profiling(&self) -> bool {
        self.profile.is_some()
    }
}

fn is_compilable(function: &Function) -> bool {
    function.frame <= MAX_FRAME
        && function.steps.len() <= MAX_STEPS
        && function
            .steps
            .iter()
            .all(|step| step.inputs.len().max(step.outputs.len()) <= MAX_FRAME)
}

/// The registers that some path from step `start` reads before it writes them.
fn live_registers(function: &Function, start: usize) -> Vec<Register> {
    let is_live = |&register: &Register| {
        let (mut pending, mut seen) = (vec![start], FxHashSet::default());
        while let Some(index) = pending.pop() {
            let Some(step) = function.steps.get(index).filter(|_| seen.insert(index)) else {
                continue;
            };
            if step.reads().any(|read| read == register) {
                return true;
            }
            if !step.outputs.contains(&register) {
                pending.extend(
                    step.target()
                        .into_iter()
                        .chain(step.falls_through().then_some(index + 1)),
                );
            }
        }
        false
    };
    (0..function.frame).filter(is_live).collect()
}

impl Interpreter<'_> {
    /// Goes on in native code, if there is any for `frame`, which is at the start of a function or a
    /// loop. `work` is how many steps have been interpreted since the last such place.
    #[inline(always)]
    pub(super) fn offer_to_native(&mut self, frame: &mut Frame, work: usize) -> Result<()> {
        self.native.countdown = self.native.countdown.saturating_sub(work);
        if self.native.countdown == 0 {
            self.decide(*frame);
        }
        match self.native.code {
            Some(_) => self.enter_native(frame),
            None => Ok(()),
        }
    }

    /// Starts the profile or, after that, compiles from `frame` on if that would do any good.
    #[cold]
    fn decide(&mut self, frame: Frame) {
        let function = &self.environment.program.functions[frame.function];
        self.native.countdown = self.native.interval;
        // Native code polls only for Ctrl-C, and compiling would not fit a preview's time.
        if self.environment.context.budget().has_deadline() {
            self.native = Native::new(Tier::Interpreted);
        } else if self.native.profile.is_none() {
            self.native.profile = Some(Profile::default());
        } else if is_compilable(function) && self.compile(frame, function).is_none() {
            self.native = Native::new(Tier::Interpreted);
        }
    }

    /// `None` if this machine has no native code.
    fn compile(&mut self, frame: Frame, function: &Function) -> Option<()> {
        let profile = self.native.profile.as_mut()?;
        let entries = &mut profile.edit(frame.function, function).entries;
        let (live, kinds) = (entries.entry(frame.step))
            .or_insert_with(|| (live_registers(function, frame.step), Default::default()));
        let mut is_new = false;
        for (place, register) in live.iter().enumerate() {
            is_new |= kinds.note(place, &self.registers[frame.base + register]);
        }
        let inputs = live.iter().copied().zip(kinds.first(live.len()));
        let inputs: Box<[_]> = inputs
            .filter(|input| input.1 != kind::Kind::Boxed)
            .collect();

        if std::mem::take(&mut profile.has_changed) {
            profile.forgive(&self.environment.program.functions);
            self.native.code = None;
        }
        let key = (frame.function, frame.step);
        let mut code = match self.native.code.take() {
            Some(code) if !is_new && code.entries.contains_key(&key) => {
                // What is slow may be the code round this, whose turn comes soon.
                self.native.retries = (self.native.retries + 1) % MAX_RETRIES;
                if self.native.retries > 0 {
                    self.native.countdown = 0;
                }
                self.native.code = Some(code);
                return Some(());
            }
            Some(code) => code,
            None => {
                let (entries, callables, exit_sites, step_sites, constants, constant_numbers) =
                    Default::default();
                Code {
                    memory: CodeMemory::new()?,
                    entries,
                    callables,
                    exit_sites,
                    step_sites,
                    constants,
                    constant_numbers,
                }
            }
        };
        let addresses = self.addresses();
        let profile = self.native.profile.as_ref()?;
        let (function, size) = translate::entry(
            &mut code,
            key,
            &inputs,
            profile,
            self.environment,
            addresses,
        )?;
        code.entries.insert(key, Entry { function, inputs });
        self.native.code = Some(code);
        if self.native.tier == Tier::Automatic {
            self.native.interval =
                (self.native.interval * 5 / 4).max(size * STEPS_PER_STEP_COMPILED);
            self.native.countdown = self.native.interval;
        }
        Some(())
    }

    /// Notes the inputs of the step that `frame` is at.
    pub(super) fn profile_inputs(&mut self, frame: Frame) {
        let function = &self.environment.program.functions[frame.function];
        let registers = &self.registers[frame.base..];
        let inputs = function.steps[frame.step]
            .inputs
            .iter()
            .map(|input| input.in_frame(registers));
        if let Some(profile) = &mut self.native.profile {
            profile.note_inputs((frame.function, function), frame.step, inputs);
        }
    }

    /// Notes its outputs, after its inputs have been noted.
    #[inline]
    pub(super) fn profile_outputs(&mut self, frame: Frame, step: &Step) {
        if let Some(profile) = &mut self.native.profile {
            profile.note_outputs(
                frame.function,
                frame.step,
                step,
                &self.registers[frame.base..],
            );
        }
    }

    /// Notes the call that `caller` has made, which starts `callee` with `count` arguments.
    pub(super) fn profile_call(&mut self, caller: Frame, callee: Frame, count: usize) {
        let function = &self.environment.program.functions[callee.function];
        if let Some(profile) = &mut self.native.profile {
            let arguments = &self.registers[callee.base..][..count];
            profile.note_call(
                (caller.function, caller.step),
                (callee.function, function),
                arguments,
            );
        }
    }
}
