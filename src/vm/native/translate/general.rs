//! Steps that the interpreter runs for native code, and those that only move values about.

use std::rc::Rc;

use cranelift_codegen::ir::{self, InstBuilder};

use super::registers::Held;
use super::{Translator, unboxed};
use crate::vm::names::{Binding, is_unset};
use crate::vm::native::kind::Kind;
use crate::vm::native::raw::Helper;
use crate::vm::native::runtime::NO_STEP;
use crate::vm::native::steps::StepSite;
use crate::vm::step::{Action, Operand};

impl Translator<'_, '_, '_> {
    /// Hands the step to the interpreter, and unboxes the outputs that have had one kind.
    pub fn general_step(&mut self) {
        let (count, seen) = (self.step().outputs.len(), self.seen());
        let kinds = if seen.keeps_failing() {
            vec![Kind::Boxed; count]
        } else {
            seen.outputs.first(count)
        };
        self.before_effect();
        self.interpret(&kinds);
        self.take_snapshot(self.index + 1);
    }

    /// Calls the interpreter, once the registers are settled. The outputs get these kinds.
    pub fn interpret(&mut self, kinds: &[Kind]) {
        let step = self.step();
        let is_taken = |register| {
            step.inputs
                .iter()
                .any(|input| matches!(input, Operand::Take(it) if *it == register))
        };
        // Inside a `try`, an output's old value is still needed if the step fails.
        step.outputs
            .iter()
            .filter(|&&it| !is_taken(it))
            .for_each(|&register| self.spill(register));
        let inputs = step.inputs.iter().enumerate().map(|(cell, input)| {
            let held = self.input(cell);
            self.write_cell(
                cell,
                held,
                input.register().unwrap_or(0),
                matches!(input, Operand::Take(_)),
            )
        });
        let inputs = inputs.collect();
        let site = Rc::new(StepSite {
            function: self.id,
            index: self.index,
            step,
            inputs,
            outputs: kinds.into(),
        });
        let helper = Helper::Step(site.route());
        let address = self.integer(Rc::as_ptr(&site).expose_provenance() as i64);
        self.shared.code.step_sites.push(site);
        let goes_on = self.call_helper(helper, &[address, self.base]);

        step.reads()
            .filter(|&it| is_taken(it))
            .for_each(|register| self.registers[register] = Held::Boxed);
        self.take_snapshot(self.index);
        self.exit_if(goes_on, false, NO_STEP);
        for (cell, kind) in unboxed(kinds) {
            self.registers[step.outputs[cell]] = Held::Native(kind, self.read_cell(cell, kind));
        }
    }

    pub fn move_value(&mut self) -> Option<()> {
        if self.input(0) != Held::Boxed {
            let value = self.pass_on(0);
            return self.finish(&[value]);
        }
        self.seen().has_run.then_some(())?;
        self.before_effect();
        let place = self.place(self.step().outputs[0]);
        self.store_input(place, 0);
        self.finish_boxed()
    }

    /// Ends a step whose effect has left its outputs, if any, in the interpreter's registers.
    pub fn finish_boxed(&mut self) -> Option<()> {
        for &register in &self.step().outputs {
            if let Held::Native(Kind::List, list) =
                std::mem::replace(&mut self.registers[register], Held::Boxed)
            {
                self.drop_reference(list);
            }
        }
        self.take_snapshot(self.index + 1);
        Some(())
    }

    /// The steps that reach globals, and the variables of other frames.
    pub fn variable(&mut self, action: &Action) -> Option<()> {
        let place = match *action {
            Action::Closure(function) => {
                let frame = if self.step().inputs.is_empty() {
                    self.base
                } else {
                    self.frame_of_closure()?
                };
                let closure = self.builder.ins().bor_imm_s(frame, (function as i64) << 32);
                return self.finish(&[Held::Native(Kind::Integer, closure)]);
            }
            Action::ExpectSet(_) => {
                let is_set =
                    self.input(0) != Held::Boxed && !self.known(0).is_some_and(|it| is_unset(&it));
                return is_set.then(|| self.finish(&[]))?;
            }
            Action::Global(slot) => match self.shared.environment.names.get(slot) {
                Binding::Value(value) => {
                    let constant = self.constant(value, true);
                    return self.finish(&[constant]);
                }
                &Binding::InRegister(home) => self.integer(home as i64),
                _ => return None,
            },
            Action::GetOuter(register) | Action::SetOuter(register) => {
                let frame = self.frame_of_closure()?;
                self.builder.ins().iadd_imm_s(frame, register as i64)
            }
            _ => return None,
        };
        if let Action::SetOuter(_) = action {
            self.before_effect();
            self.store_input(place, 1);
            self.finish(&[]);
            return self.finish_boxed();
        }
        let kind = Some(self.seen().outputs.get(0)).filter(|kind| *kind != Kind::Boxed)?;
        if kind == Kind::List {
            self.before_effect();
        }
        let value = self.load(place, kind, false);
        self.finish(&[value]);
        if kind == Kind::List {
            self.take_snapshot(self.index + 1);
        }
        Some(())
    }

    /// The base of the frame that the first input, a closure, reaches.
    fn frame_of_closure(&mut self) -> Option<ir::Value> {
        let closure = self.input_as(0, Kind::Integer)?;
        Some(self.builder.ins().band_imm_s(closure, i64::from(u32::MAX)))
    }
}
