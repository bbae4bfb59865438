//! Calls and returns between native functions.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{self, InstBuilder};
use cranelift_codegen::isa::CallConv;
use cranelift_module::Module;

use super::registers::{Held, TRUSTED};
use super::{Callable, Flow, Translator, signature, unboxed};
use crate::vm::native::is_compilable;
use crate::vm::native::kind::Kind;
use crate::vm::native::runtime::NO_STEP;
use crate::vm::program::FunctionId;
use crate::vm::step::{Action, Callee, Operand};

/// The most values that pass between native functions.
const MAX_PASSED: usize = 16;

impl Translator<'_, '_, '_> {
    /// The native form of a function that the step in hand calls, which is declared if it is new.
    fn callable(&mut self, id: FunctionId, count: usize) -> Option<Callable> {
        let (shared, outputs) = (
            &mut *self.shared,
            self.function.steps[self.index].outputs.len(),
        );
        if !shared.code.callables.contains_key(&id) {
            let is_allowed = is_compilable(&shared.environment.program.functions[id])
                && count.max(outputs) <= MAX_PASSED;
            let profile = shared.profile.of(id).filter(|_| is_allowed)?;
            let (parameters, results) = (
                profile.parameters.first(count),
                profile.results.first(outputs),
            );
            let signature = signature(CallConv::Tail, &parameters, &results);
            let declared = shared
                .code
                .memory
                .module
                .declare_anonymous_function(&signature)
                .ok()?;
            shared.code.callables.insert(
                id,
                Callable {
                    id: declared,
                    parameters,
                    results,
                },
            );
            shared.pending.push(id);
        }
        shared.code.callables.get(&id).cloned()
    }

    /// Starts a function that native code has called.
    pub fn start_call(&mut self, parameters: &[Kind], arguments: &[ir::Value]) {
        for ((register, kind), argument) in unboxed(parameters).zip(arguments) {
            self.registers[register] = Held::Native(kind, *argument);
        }
    }

    /// Exits if the stack is full, or on Ctrl-C. Once on each path is enough.
    fn check_before_call(&mut self) {
        if std::mem::replace(&mut self.may_call, true) {
            return;
        }
        let limit = self.integer(self.shared.addresses.stack_limit as i64);
        let limit = self.builder.ins().load(I64, TRUSTED, limit, 0);
        let top = self.builder.ins().get_stack_pointer(I64);
        let is_deep = self.builder.ins().icmp(IntCC::UnsignedLessThan, top, limit);
        self.exit_if(is_deep, true, NO_STEP);
        self.poll();
    }

    pub fn call(&mut self, count: usize) -> Flow {
        self.check_before_call();
        let callees = &self.seen().callees;
        if let (
            Action::Call {
                callee: Callee::Word(_),
                ..
            },
            &[callee],
        ) = (&self.step().action, &callees[..])
        {
            return self.call_function(callee, count);
        }
        if !callees.is_empty() {
            self.unbox_input(0, Kind::Integer);
        }
        for &callee in callees {
            let Some(closure) = self.input_as(0, Kind::Integer) else {
                break;
            };
            let function = self.builder.ins().ushr_imm_s(closure, 32);
            let is_this = self
                .builder
                .ins()
                .icmp_imm_s(IntCC::Equal, function, callee as i64);
            let (this, other) = (self.builder.create_block(), self.builder.create_block());
            self.check_doubles();
            self.builder.ins().brif(is_this, this, &[], other, &[]);
            let (registers, snapshot) = (self.registers.clone(), self.snapshot.clone());
            self.builder.switch_to_block(this);
            if self.call_function(callee, count) == Flow::Next {
                self.go_to(self.index + 1);
            }
            (self.registers, self.snapshot) = (registers, snapshot);
            self.builder.switch_to_block(other);
        }
        self.exit_here()
    }

    /// Hands the step's inputs on as values of these kinds. Returns those that are unboxed, and
    /// stores the others from the end of this frame on. It is an effect.
    fn hand_over(&mut self, kinds: &[Kind]) -> Option<Vec<ir::Value>> {
        unboxed(kinds).for_each(|(index, kind)| self.unbox_input(index, kind));
        let values = unboxed(kinds)
            .map(|(index, kind)| self.input_as(index, kind))
            .collect::<Option<Vec<_>>>()?;
        self.settle();
        let mut remaining = values.iter();
        for (index, kind) in kinds.iter().enumerate() {
            let Some(&value) = (*kind != Kind::Boxed).then(|| remaining.next()).flatten() else {
                let place = self.place(self.function.frame + index);
                self.store_input(place, index);
                continue;
            };
            let taken = match self.step().inputs[index] {
                Operand::Take(register) => {
                    std::mem::replace(&mut self.registers[register], Held::Boxed)
                }
                _ => Held::Boxed,
            };
            if *kind == Kind::List && !matches!(taken, Held::Native(..)) {
                self.add_reference(value);
            }
        }
        Some(values)
    }

    fn call_function(&mut self, id: FunctionId, count: usize) -> Flow {
        let Some(Callable {
            id: declared,
            parameters,
            results,
        }) = self.callable(id, count)
        else {
            return self.exit_here();
        };
        let Some(arguments) = self.hand_over(&parameters) else {
            return self.exit_here();
        };
        let step = self.step();
        step.inputs[count..]
            .iter()
            .filter_map(Operand::register)
            .for_each(|register| self.spill(register));
        let callee = self
            .shared
            .code
            .memory
            .module
            .declare_func_in_func(declared, self.builder.func);
        // Only a function's own code is sure to be within reach of a near call.
        self.builder.func.dfg.ext_funcs[callee].colocated = id == self.id && self.results.is_some();
        let base = self.place(self.function.frame);
        let call = self
            .builder
            .ins()
            .call(callee, &[&[base], &arguments[..]].concat());
        let returned = self.builder.inst_results(call).to_vec();
        self.views.clear();
        self.take_snapshot(self.index);
        self.exit_if(returned[0], true, NO_STEP);

        self.finish_boxed();
        for ((index, kind), value) in unboxed(&results).zip(&returned[1..]) {
            self.registers[step.outputs[index]] = Held::Native(kind, *value);
        }
        let past_callee = self.function.frame + self.shared.environment.program.functions[id].frame;
        for index in (0..results.len()).filter(|&index| results[index] == Kind::Boxed) {
            let place = self.place(step.outputs[index]);
            self.store(place, Held::Boxed, past_callee + index, true);
        }
        self.take_snapshot(self.index + 1);
        Flow::Next
    }

    pub fn leave(&mut self, count: usize) -> Flow {
        let is_seen = self.seen().has_run;
        let kinds = self.results.clone().filter(|kinds| kinds.len() == count);
        let kinds = kinds.filter(|kinds| is_seen || !kinds.contains(&Kind::Boxed));
        let Some(values) = kinds.and_then(|kinds| self.hand_over(&kinds)) else {
            return self.exit_here();
        };
        for held in self.registers.clone() {
            if let Held::Native(Kind::List, list) = held {
                self.drop_reference(list);
            }
        }
        let has_exited = self.builder.ins().iconst(I8, 0);
        self.builder
            .ins()
            .return_(&[&[has_exited], &values[..]].concat());
        Flow::Ended
    }
}
