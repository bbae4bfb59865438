//! Runs compiled code, a step at a time: its jumps, its calls and its errors.

use super::expect::no_boolean;
use super::names::Names;
use super::native::{Native, Tier};
use super::program::{FunctionId, Program};
use super::step::{Action, Callee, Operand, Step};
use super::trail;
use crate::check::Scope;
use crate::diagnostic::{Diagnostic, Result};
use crate::value::{Context, MAX_DEPTH, MAX_ITEMS, Value};
use crate::words::{self, BlockUse, Call, Word};

pub(super) const MAX_CALL_DEPTH: usize = 1_000_000;

/// What running code can see but not change.
#[derive(Clone, Copy)]
pub(super) struct Environment<'a> {
    pub program: &'a Program,
    pub names: &'a Names,
    pub scope: &'a Scope,
    pub context: &'a Context<'a>,
}

/// One call that is under way.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub function: FunctionId,
    /// The step that it is at.
    pub step: usize,
    /// Where its registers start.
    pub base: usize,
}

/// A block's function, and the base of the frame that the block was written in.
/// It is passed as an integer, which no program can get at.
pub(super) struct Closure {
    pub function: FunctionId,
    pub frame: usize,
}

impl Closure {
    pub fn pack(self) -> Value {
        ((self.function as i64) << 32 | self.frame as i64).into()
    }

    pub fn unpack(value: &Value) -> Self {
        let bits = value.to_i64().unwrap_or(0);
        Self {
            function: (bits >> 32) as usize,
            frame: bits as u32 as usize,
        }
    }
}

pub(super) struct Interpreter<'a> {
    pub environment: Environment<'a>,
    /// The registers of all the frames.
    pub registers: Vec<Value>,
    /// The calls that wait for the running one, outermost first.
    pub callers: Vec<Frame>,
    /// The inputs of the step in hand, and then its outputs.
    pub operands: Vec<Value>,
    pub native: Native<'a>,
    /// How many built-in words are waiting for their blocks.
    callbacks: usize,
}

impl<'a> Interpreter<'a> {
    pub fn new(environment: Environment<'a>, inputs: Vec<Value>, tier: Tier) -> Self {
        let (callers, operands, callbacks) = Default::default();
        Self {
            environment,
            registers: inputs,
            callers,
            operands,
            callbacks,
            native: Native::new(tier),
        }
    }

    /// Runs a function whose inputs are the first registers, and gives its results.
    pub fn run(&mut self, function: FunctionId) -> Result<Vec<Value>> {
        let frame = Frame {
            function,
            step: 0,
            base: 0,
        };
        self.make_room(frame);
        self.run_to_end(frame)
            .map(|()| std::mem::take(&mut self.operands))
    }

    /// Runs until `frame` returns. An error goes to the innermost `try` since this call, if any.
    fn run_to_end(&mut self, mut frame: Frame) -> Result<()> {
        let outermost = self.callers.len();
        while let Err(mut error) = self.execute(&mut frame, outermost) {
            let frames = || {
                std::iter::once(&frame)
                    .chain(self.callers.iter().rev())
                    .copied()
            };
            let mut own = frames()
                .take(self.callers.len() - outermost + 1)
                .enumerate();
            let handler = own.find_map(|(level, it)| Some((level, it, self.step_at(it).handler?)));
            match handler.filter(|_| error.stop.is_none() && !error.is_limit) {
                Some((level, catcher, step)) => {
                    self.callers.truncate(self.callers.len() - level);
                    let abandoned = self.end_of(catcher)..self.end_of(frame);
                    self.registers[abandoned].fill(Value::Null);
                    frame = Frame { step, ..catcher };
                    self.operands = vec![error.message.as_str().into()];
                    self.store(self.step_at(frame), frame.base);
                    frame.step += 1;
                }
                None => {
                    // An error from the block of a built-in word has been through here already.
                    if !matches!(
                        (&self.step_at(frame).action, error.span),
                        (Action::Callback(_), Some(_))
                    ) {
                        error = trail::locate(error, frames().map(|it| &self.step_at(it).location));
                    }
                    self.callers.truncate(outermost);
                    return Err(error);
                }
            }
        }
        Ok(())
    }

    fn pop_caller(&mut self, outermost: usize) -> Option<Frame> {
        (self.callers.len() > outermost).then(|| self.callers.pop())?
    }

    /// Where the registers of a frame end.
    fn end_of(&self, frame: Frame) -> usize {
        frame.base + self.environment.program.functions[frame.function].frame
    }

    /// Runs a built-in word that calls its block.
    fn callback(&mut self, word: &Word, step: &Step, frame: Frame) -> Result<()> {
        let words::Action::WithBlock(BlockUse::Callback(code)) = word.action else {
            unreachable!("this step is made only for such a word")
        };
        if self.callbacks == MAX_DEPTH {
            let message = format!("this `{}` is past the nesting limit of 128", word.name);
            return Err(Diagnostic::limit(message));
        }
        self.load(&step.inputs[..=word.inputs], frame.base);
        let mut args = std::mem::take(&mut self.operands);
        let closure = args.pop().unwrap_or_default();
        let mut call = Call::new(word.name, word.effect, &mut args, self.environment.context);
        self.callbacks += 1;
        let result = code(&mut call, &mut |argument| {
            let (mut block, inputs) = (frame, [closure.clone(), argument].map(Operand::Constant));
            self.call(&mut block, Closure::unpack(&closure).function, &inputs)?;
            let outcome = self.run_to_end(block);
            self.callers.pop();
            outcome.map(|()| self.operands.pop().unwrap_or_default())
        });
        self.callbacks -= 1;
        self.operands = Vec::from_iter(result?);
        self.store(step, frame.base);
        Ok(())
    }

    #[inline(always)]
    pub fn step_at(&self, frame: Frame) -> &'a Step {
        &self.environment.program.functions[frame.function].steps[frame.step]
    }

    #[inline(always)]
    pub fn make_room(&mut self, frame: Frame) {
        self.reserve_registers(self.end_of(frame));
    }

    #[inline(always)]
    pub fn reserve_registers(&mut self, count: usize) {
        if self.registers.len() < count {
            self.registers.resize_with(count, Value::default);
        }
    }

    fn execute(&mut self, frame: &mut Frame, outermost: usize) -> Result<()> {
        let Environment {
            program, context, ..
        } = self.environment;
        loop {
            let (step, base) = (self.step_at(*frame), frame.base);
            if self.native.is_profiling() {
                self.profile_inputs(*frame);
            }
            let first_input = || step.inputs[0].in_frame(&self.registers[base..]);
            let target = match step.action {
                Action::Jump(target) => target,
                Action::Branch {
                    when,
                    target,
                    keyword,
                } => match first_input() {
                    Value::Bool(truth) if *truth == when => target,
                    Value::Bool(_) => frame.step + 1,
                    other => return Err(no_boolean(keyword, other)),
                },
                Action::Call { callee, count } => {
                    let function = match callee {
                        Callee::Word(slot) => program
                            .find(slot)
                            .unwrap_or_else(|| unreachable!("it is linked")),
                        Callee::Closure => Closure::unpack(first_input()).function,
                    };
                    let caller = *frame;
                    self.call(frame, function, &step.inputs[..count])?;
                    self.profile_call(caller, *frame, count);
                    self.offer_to_native(frame, program.functions[function].steps.len())?;
                    continue;
                }
                Action::Return { count } => {
                    self.load(&step.inputs[..count], base);
                    let Some(caller) = self.pop_caller(outermost) else {
                        return Ok(());
                    };
                    *frame = Frame {
                        step: caller.step + 1,
                        ..caller
                    };
                    self.store(self.step_at(caller), caller.base);
                    continue;
                }
                Action::Callback(word) => {
                    self.callback(word, step, *frame)?;
                    frame.step + 1
                }
                _ => {
                    self.step(step, base)?;
                    self.profile_outputs(*frame, step);
                    frame.step + 1
                }
            };
            let from = std::mem::replace(&mut frame.step, target);
            if target <= from {
                context.charge_items(from + 1 - target)?;
                self.offer_to_native(frame, from + 1 - target)?;
            }
        }
    }

    fn call(&mut self, frame: &mut Frame, function: FunctionId, inputs: &[Operand]) -> Result<()> {
        let Environment {
            program, context, ..
        } = self.environment;
        let base = self.end_of(*frame);
        let past = |limit| {
            Err(
                Diagnostic::limit(format!("this is past the limit of {limit}"))
                    .help("a word that calls itself needs a way out that it reaches"),
            )
        };
        if self.callers.len() + 1 >= MAX_CALL_DEPTH {
            return past("1,000,000 calls deep");
        }
        if base > MAX_ITEMS {
            return past("50,000,000 values held by calls");
        }
        context.charge_items(program.functions[function].steps.len())?;
        let callee = Frame {
            function,
            step: 0,
            base,
        };
        self.make_room(callee);
        for (input, place) in inputs.iter().zip(base..) {
            self.registers[place] = self.value(input, frame.base);
        }
        self.callers.push(std::mem::replace(frame, callee));
        Ok(())
    }
}
