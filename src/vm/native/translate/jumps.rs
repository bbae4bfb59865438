//! Jumps, and the versions of the code that they lead to.

use cranelift_codegen::ir::{Block, BlockArg, InstBuilder};
use rustc_hash::FxHashSet;

use super::registers::{Held, type_of};
use super::{Flow, Translator};
use crate::value::Value;
use crate::vm::native::kind::Kind;
use crate::vm::program::Function;
use crate::vm::step::{Action, Operand, Step};

/// How many versions a target gets before the registers that differ between them are boxed.
const MAX_VERSIONS: usize = 4;

/// The most steps in a loop's test that is copied.
const MAX_TEST_STEPS: usize = 6;

/// How a version of some code expects to find one register.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Boxed,
    Native(Kind),
    Global(usize),
}

#[derive(Clone)]
pub(super) struct Version {
    shapes: Vec<Shape>,
    block: Block,
}

/// The step after the test, if step `index` jumps back to a loop that starts with a short one.
fn end_of_test(function: &Function, index: usize) -> Option<usize> {
    let Action::Jump(start) = function.steps[index].action else {
        return None;
    };
    let mut steps = function
        .steps
        .get(start..index)?
        .iter()
        .take(MAX_TEST_STEPS);
    let length = steps.position(|step| !step.is_straight())?;
    let is_branch = matches!(function.steps[start + length].action, Action::Branch { .. });
    is_branch.then_some(start + length + 1)
}

/// The steps at which paths meet.
pub(super) fn labels(function: &Function) -> FxHashSet<usize> {
    let bodies = (0..function.steps.len()).filter_map(|index| end_of_test(function, index));
    (function.steps.iter().filter_map(Step::target))
        .chain(bodies)
        .collect()
}

impl Translator<'_, '_, '_> {
    fn shape_of(&self, held: Held) -> Shape {
        match (held, self.kind_of(held)) {
            (
                Held::Constant {
                    number,
                    is_global: true,
                },
                _,
            ) => Shape::Global(number),
            (_, Kind::Boxed) => Shape::Boxed,
            (_, kind) => Shape::Native(kind),
        }
    }

    /// Whether a register can be given this shape cheaply. A guard is allowed if `may_guard` is set.
    fn fits(&self, held: Held, shape: Shape, may_guard: bool) -> bool {
        match (shape, held) {
            _ if shape == self.shape_of(held) => true,
            (Shape::Native(kind), Held::Constant { number, .. }) => {
                self.kind_of(held) == kind
                    || kind.bits_of(&self.shared.code.constants[number]).is_some()
            }
            (Shape::Native(kind), Held::Native(own, _)) => may_guard && own.join(kind) == kind,
            _ => false,
        }
    }

    /// The version of the code at `target` for the registers as they are.
    fn version(&mut self, target: usize) -> Version {
        let versions = self.versions.get(&target).map_or(&[][..], Vec::as_slice);
        let (may_guard, is_full) = (!self.seen().keeps_failing(), versions.len() >= MAX_VERSIONS);
        let own = Vec::from_iter(self.registers.iter().map(|held| self.shape_of(*held)));
        let find = |may_box: bool| {
            versions.iter().find(|version| {
                let mut pairs = self.registers.iter().zip(&version.shapes);
                pairs.all(|(held, shape)| {
                    self.fits(*held, *shape, may_guard) || may_box && *shape == Shape::Boxed
                })
            })
        };
        let exact = versions.iter().find(|version| version.shapes == own);
        if let Some(version) = exact.or_else(|| find(false)).or_else(|| find(is_full)) {
            return version.clone();
        }

        let mut shapes = own;
        for other in versions.iter().filter(|_| is_full) {
            let differing = shapes
                .iter_mut()
                .zip(&other.shapes)
                .filter(|(own, other)| own != other);
            differing.for_each(|(own, _)| *own = Shape::Boxed);
        }
        let block = self.builder.create_block();
        let registers = shapes.iter().map(|shape| match *shape {
            Shape::Boxed => Held::Boxed,
            Shape::Native(kind) => {
                Held::Native(kind, self.builder.append_block_param(block, type_of(kind)))
            }
            Shape::Global(number) => Held::Constant {
                number,
                is_global: true,
            },
        });
        self.paths.push((block, target, registers.collect()));
        let version = Version { shapes, block };
        self.versions
            .entry(target)
            .or_default()
            .push(version.clone());
        version
    }

    /// Ends the path with a jump.
    pub fn go_to(&mut self, mut target: usize) {
        // A branch on a known boolean, as after `and { }`, is taken here.
        if let Some(step) = self
            .function
            .steps
            .get(target)
            .filter(|_| target > self.index)
            && let (
                Action::Branch {
                    when,
                    target: onward,
                    ..
                },
                &[Operand::Take(register)],
            ) = (&step.action, &step.inputs[..])
            && let Held::Constant { number, .. } = self.registers[register]
            && let Value::Bool(truth) = self.shared.code.constants[number]
        {
            self.registers[register] = Held::Boxed;
            target = if truth == *when { *onward } else { target + 1 };
        }
        if target <= self.index {
            self.poll();
        }
        self.join(target);
    }

    /// The end of a loop has its own copy of the loop's test, which saves a jump in each round.
    pub fn jump(&mut self, target: usize) -> Flow {
        if end_of_test(self.function, self.index).is_none() {
            self.go_to(target);
            return Flow::Ended;
        }
        self.poll();
        Flow::At(target)
    }

    /// Ends the path in the version of the code at `target` that suits the registers.
    pub fn join(&mut self, target: usize) {
        if self
            .registers
            .iter()
            .any(|held| matches!(held, Held::LowBits(..)))
        {
            self.settle();
        }
        let Version { shapes, block } = self.version(target);
        let mut arguments = Vec::<BlockArg>::new();
        let mut constant_lists = Vec::new();
        for (register, shape) in shapes.iter().enumerate() {
            if let Shape::Native(kind) = *shape {
                let held = self.registers[register];
                let Some(value) = self.convert(held, kind) else {
                    unreachable!("the version was chosen to fit")
                };
                constant_lists.extend(
                    (kind == Kind::List && matches!(held, Held::Constant { .. })).then_some(value),
                );
                arguments.push(value.into());
            }
        }
        self.settle();
        constant_lists
            .into_iter()
            .for_each(|list| self.add_reference(list));
        for register in (0..shapes.len()).filter(|&register| shapes[register] == Shape::Boxed) {
            self.spill(register);
        }
        self.builder.ins().jump(block, &arguments);
    }

    pub fn branch(&mut self, when: bool, target: usize) -> Flow {
        if let Some(Value::Bool(truth)) = self.known(0) {
            self.finish(&[]);
            if truth != when {
                return Flow::Next;
            }
            self.go_to(target);
            return Flow::Ended;
        }
        self.unbox_input(0, Kind::Bool);
        let Some(condition) = self.input_as(0, Kind::Bool) else {
            return self.exit_here();
        };
        self.finish(&[]);
        self.check_doubles();
        let (taken, onward) = (self.builder.create_block(), self.builder.create_block());
        let (if_true, if_false) = if when {
            (taken, onward)
        } else {
            (onward, taken)
        };
        self.builder
            .ins()
            .brif(condition, if_true, &[], if_false, &[]);

        let (registers, snapshot) = (self.registers.clone(), self.snapshot.clone());
        self.builder.switch_to_block(taken);
        self.go_to(target);
        (self.registers, self.snapshot) = (registers, snapshot);
        self.builder.switch_to_block(onward);
        Flow::Next
    }
}
