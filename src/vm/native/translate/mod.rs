//! Translates steps to Cranelift's intermediate form.
//!
//! The translator follows each path with what it knows of every register, and compiles a jump's
//! target anew for each combination of kinds that arrives there (basic block versioning).

mod calls;
mod doubles;
mod exits;
mod general;
mod integers;
mod jumps;
mod lists;
mod masks;
mod registers;
mod views;

use cranelift_codegen::ir::{self, AbiParam, Block, InstBuilder, Signature, types::I8, types::I64};
use cranelift_codegen::isa::CallConv;
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_module::{FuncId, Module};
use exits::Snapshot;
use jumps::Version;
use registers::{Held, type_of};
use rustc_hash::{FxHashMap, FxHashSet};
use views::Views;

use super::Code;
use super::kind::Kind;
use super::profile::{FunctionProfile, Profile, StepProfile};
use super::raw::Addresses;
use crate::vm::interpreter::Environment;
use crate::vm::program::{Function, FunctionId};
use crate::vm::step::{Action, Register, Step};
use crate::words::Intrinsic;

/// A function as native code calls it. It takes the base of its frame and its unboxed parameters,
/// and returns whether it has exited, and its unboxed results. Boxed parameters are in its
/// registers, and boxed results just past them.
#[derive(Clone)]
pub(super) struct Callable {
    id: FuncId,
    parameters: Vec<Kind>,
    results: Vec<Kind>,
}

/// What all the functions of one compilation share.
struct Compilation<'a, 'e> {
    code: &'a mut Code<'e>,
    profile: &'a Profile,
    environment: Environment<'e>,
    addresses: Addresses,
    /// The callables that have been declared, and are yet to be translated.
    pending: Vec<FunctionId>,
    steps_translated: usize,
}

/// Where a path goes on after a step.
#[derive(PartialEq, Eq)]
enum Flow {
    Next,
    At(usize),
    Ended,
}

struct Translator<'a, 'c, 'e> {
    shared: &'a mut Compilation<'c, 'e>,
    builder: FunctionBuilder<'a>,
    id: FunctionId,
    function: &'e Function,
    profile: &'c FunctionProfile,
    /// The kinds of its results. `None` for an entry, which exits to return.
    results: Option<Vec<Kind>>,
    /// The base of the frame.
    base: ir::Value,
    /// The step in hand, and where each register's value is before it.
    index: usize,
    registers: Vec<Held>,
    /// Where a guard that fails goes back to.
    snapshot: Snapshot,
    /// The exits that are in use, which are written last.
    exits: Vec<Snapshot>,
    /// The doubles that have yet to be checked for overflow, each with its step.
    unchecked: Vec<(ir::Value, usize)>,
    /// What is known of lists on this path.
    views: Views,
    /// Whether this path has checked the depth of the stack, and polled.
    may_call: bool,
    labels: FxHashSet<usize>,
    versions: FxHashMap<usize, Vec<Version>>,
    /// The paths that are yet to be followed.
    paths: Vec<(Block, usize, Vec<Held>)>,
}

/// Compiles code that starts at a step of a function with `inputs` in the cells, and all that it
/// calls. Returns it with the number of steps that were translated.
pub(super) fn entry<'a, 'e>(
    code: &'a mut Code<'e>,
    (function, step): (FunctionId, usize),
    inputs: &[(Register, Kind)],
    profile: &'a Profile,
    environment: Environment<'e>,
    addresses: Addresses,
) -> Option<(FuncId, usize)> {
    let mut shared = Compilation {
        code,
        profile,
        environment,
        addresses,
        pending: Vec::new(),
        steps_translated: 0,
    };
    let module = &mut shared.code.memory.module;
    let signature = signature(module.isa().default_call_conv(), &[], &[]);
    let entry = module.declare_anonymous_function(&signature).ok()?;
    shared.define(entry, function, None, |translator, _| {
        for (cell, &(register, kind)) in inputs.iter().enumerate() {
            translator.registers[register] = Held::Native(kind, translator.read_cell(cell, kind));
        }
        translator.index = step;
    })?;
    while let Some(function) = shared.pending.pop() {
        let Callable {
            id,
            parameters,
            results,
        } = shared.code.callables[&function].clone();
        shared.define(id, function, Some(results), |translator, arguments| {
            translator.start_call(&parameters, arguments);
        })?;
    }
    shared.code.memory.module.finalize_definitions().ok()?;
    Some((entry, shared.steps_translated))
}

fn unboxed(kinds: &[Kind]) -> impl Iterator<Item = (usize, Kind)> {
    kinds
        .iter()
        .copied()
        .enumerate()
        .filter(|(_, kind)| *kind != Kind::Boxed)
}

fn signature(convention: CallConv, parameters: &[Kind], results: &[Kind]) -> Signature {
    let after = |first, kinds| {
        [first]
            .into_iter()
            .chain(unboxed(kinds).map(|it| type_of(it.1)))
            .map(AbiParam::new)
    };
    let (params, returns) = (
        after(I64, parameters).collect(),
        after(I8, results).collect(),
    );
    Signature {
        params,
        returns,
        call_conv: convention,
    }
}

impl Compilation<'_, '_> {
    /// Translates and compiles one function. `start` is given its arguments after the base.
    fn define(
        &mut self,
        declared: FuncId,
        id: FunctionId,
        results: Option<Vec<Kind>>,
        start: impl FnOnce(&mut Translator, &[ir::Value]),
    ) -> Option<()> {
        let module = &self.code.memory.module;
        let (mut context, target) = (module.make_context(), module.target_config());
        context.func.signature = module
            .declarations()
            .get_function_decl(declared)
            .signature
            .clone();
        let mut builder_context = FunctionBuilderContext::new();
        let mut builder = FunctionBuilder::new(&mut context.func, &mut builder_context);
        let first = builder.create_block();
        builder.append_block_params_for_function_params(first);
        builder.switch_to_block(first);
        let arguments = builder.block_params(first).to_vec();

        let function = &self.environment.program.functions[id];
        let mut translator = Translator {
            profile: self.profile.of(id)?,
            shared: self,
            builder,
            id,
            function,
            results,
            base: arguments[0],
            index: 0,
            registers: vec![Held::Boxed; function.frame],
            snapshot: Snapshot::default(),
            exits: Vec::new(),
            unchecked: Vec::new(),
            views: Views::default(),
            may_call: false,
            labels: jumps::labels(function),
            versions: FxHashMap::default(),
            paths: Vec::new(),
        };
        start(&mut translator, &arguments[1..]);
        translator.take_snapshot(translator.index);
        translator.join(translator.index);
        while let Some((block, index, registers)) = translator.paths.pop() {
            translator.follow(block, index, registers);
        }
        translator.write_exits();
        translator.builder.seal_all_blocks();
        translator.builder.finalize(target);
        let outcome = self
            .code
            .memory
            .module
            .define_function(declared, &mut context);
        debug_assert!(outcome.is_ok(), "{outcome:?}\n{}", context.func);
        outcome.ok()
    }
}

impl<'c, 'e> Translator<'_, 'c, 'e> {
    fn seen(&self) -> &'c StepProfile {
        &self.profile.steps[self.index]
    }

    fn step(&self) -> &'e Step {
        &self.function.steps[self.index]
    }

    fn integer(&mut self, integer: i64) -> ir::Value {
        self.builder.ins().iconst(I64, integer)
    }

    /// Translates steps from `index` on, until the path ends or meets another.
    fn follow(&mut self, block: Block, index: usize, registers: Vec<Held>) {
        self.builder.switch_to_block(block);
        (self.index, self.registers) = (index, registers);
        self.unchecked.clear();
        (self.views, self.may_call) = Default::default();
        self.take_snapshot(index);
        loop {
            match self.translate_step() {
                Flow::Ended => return,
                Flow::Next if self.labels.contains(&(self.index + 1)) => {
                    return self.go_to(self.index + 1);
                }
                Flow::Next => self.index += 1,
                Flow::At(index) => self.index = index,
            }
        }
    }

    fn translate_step(&mut self) -> Flow {
        self.shared.steps_translated += 1;
        let step = self.step();
        match step.action {
            Action::Jump(target) => return self.jump(target),
            Action::Call { count, .. } => return self.call(count),
            Action::Return { count } => return self.leave(count),
            Action::Callback(_) => return self.exit_here(),
            _ => {}
        }
        // A change to a list has a form that never gives up.
        let may_specialise = !self.seen().keeps_failing()
            || step.is_atomic_change()
            || matches!(step.action, Action::PutBack);
        if may_specialise {
            self.unbox_inputs();
        }
        if let Action::Branch { when, target, .. } = step.action {
            return self.branch(when, target);
        }
        if may_specialise && self.specialise(step).is_some() {
            return Flow::Next;
        }
        // The interpreter must see a step before it is known what is worth unboxing.
        if !self.seen().has_run {
            return self.exit_here();
        }
        self.general_step();
        Flow::Next
    }

    /// Translates the step for the kinds of its inputs. If there is no such form, it changes no register.
    fn specialise(&mut self, step: &Step) -> Option<()> {
        let result = match (&step.action, step.intrinsic()) {
            (Action::Move, _) => return self.move_value(),
            (Action::Release, _) => return self.finish(&[]),
            (Action::Expect(expectation, _), _) => return self.expect(*expectation),
            (Action::Primitive(primitive), _)
                if primitive.is_idempotent() && self.seen().has_run =>
            {
                let is_global = |index| {
                    matches!(
                        self.input(index),
                        Held::Constant {
                            is_global: true,
                            ..
                        }
                    )
                };
                return (0..step.inputs.len())
                    .all(is_global)
                    .then(|| self.finish(&[]))?;
            }
            (Action::Gather, _) => return self.gather(),
            (Action::TakeOut(_), _) => return self.take_out(),
            (Action::PutBack, _) | (_, Some(Intrinsic::Put)) => return self.put(),
            (_, Some(Intrinsic::Append)) => return self.append(),
            (_, Some(Intrinsic::Pop)) => return self.pop(),
            (_, Some(Intrinsic::Nth | Intrinsic::Get))
                if self.seen().outputs.get(0) == Kind::Boxed =>
            {
                return self.boxed_item();
            }
            (_, Some(Intrinsic::Nth | Intrinsic::Get)) => self.item()?,
            (_, Some(Intrinsic::First)) => self.end_item(0)?,
            (_, Some(Intrinsic::Last)) => self.end_item(-1)?,
            (_, Some(Intrinsic::Length)) => self.length()?,
            (_, Some(Intrinsic::Wrap)) => self.mask()?,
            (_, Some(Intrinsic::Arithmetic(operator))) => self
                .double_arithmetic(operator)
                .or_else(|| self.exact_arithmetic(operator))?,
            (_, Some(Intrinsic::Compare(comparison))) => {
                let truth = self
                    .compare_doubles(comparison)
                    .or_else(|| self.compare_exact(comparison))
                    .or_else(|| self.compare_texts(comparison))?;
                Held::Native(Kind::Bool, truth)
            }
            (_, Some(intrinsic)) => self.other_word(intrinsic)?,
            (action, None) => return self.variable(action),
        };
        self.finish(&[result])
    }
}
