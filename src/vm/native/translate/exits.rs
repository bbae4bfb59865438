//! Guards, and the exits that they lead to.
//!
//! A guard goes back to the latest *snapshot*: the registers as they were after the last effect.
//! The interpreter runs the steps since then again, which nothing can notice.

use std::rc::Rc;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{self, Block, InstBuilder};

use super::registers::{Held, TRUSTED, type_of};
use super::{Flow, Translator, unboxed};
use crate::vm::native::kind::Kind;
use crate::vm::native::raw::Helper;
use crate::vm::native::runtime::{ExitSite, NO_STEP};

#[derive(Clone, Default)]
pub(super) struct Snapshot {
    step: usize,
    registers: Vec<Held>,
    /// Its exit, once a guard needs one. The exit takes the step that is the cause.
    exit: Option<Block>,
}

impl Translator<'_, '_, '_> {
    /// Makes the registers as they are now the state from which `step` can be run.
    pub fn take_snapshot(&mut self, step: usize) {
        self.snapshot = Snapshot {
            step,
            registers: self.registers.clone(),
            exit: None,
        };
    }

    fn exit_block(&mut self) -> Block {
        self.snapshot.exit.unwrap_or_else(|| {
            let block = self.builder.create_block();
            self.builder.append_block_param(block, I64);
            self.builder.set_cold_block(block);
            self.snapshot.exit = Some(block);
            self.exits.push(self.snapshot.clone());
            block
        })
    }

    /// Exits if `condition` is `exits_when`, for a `cause` that is a step or [`NO_STEP`].
    pub fn exit_if(&mut self, condition: ir::Value, exits_when: bool, cause: i64) {
        let (exit, [failed, onward]) = (
            self.exit_block(),
            [(); 2].map(|()| self.builder.create_block()),
        );
        let (if_true, if_false) = if exits_when {
            (failed, onward)
        } else {
            (onward, failed)
        };
        self.builder
            .ins()
            .brif(condition, if_true, &[], if_false, &[]);
        self.builder.set_cold_block(failed);
        self.builder.switch_to_block(failed);
        let cause = self.integer(cause);
        self.builder.ins().jump(exit, &[cause.into()]);
        self.builder.switch_to_block(onward);
    }

    pub fn guard(&mut self, condition: ir::Value) {
        self.exit_if(condition, false, self.index as i64);
    }

    pub fn guard_not(&mut self, condition: ir::Value) {
        self.exit_if(condition, true, self.index as i64);
    }

    pub fn guard_imm(&mut self, comparison: IntCC, value: ir::Value, constant: i64) {
        let holds = self.builder.ins().icmp_imm_s(comparison, value, constant);
        self.guard(holds);
    }

    /// Ends the path, and leaves the step in hand to the interpreter.
    pub fn exit_here(&mut self) -> Flow {
        let (exit, cause) = (self.exit_block(), self.integer(NO_STEP));
        self.builder.ins().jump(exit, &[cause.into()]);
        Flow::Ended
    }

    /// Exits on Ctrl-C.
    pub fn poll(&mut self) {
        let flag = self.integer(self.shared.addresses.interrupt as i64);
        let is_set = self.builder.ins().atomic_load(I8, TRUSTED, flag);
        self.exit_if(is_set, true, NO_STEP);
    }

    /// Makes every register whole and its own, so that the snapshot can be given up.
    /// It is itself an effect: no guard may follow until the next snapshot.
    pub fn settle(&mut self) {
        self.check_doubles();
        for register in 0..self.registers.len() {
            if let Held::LowBits(bits, origin) = self.registers[register] {
                // The mask was further off than it looked, so the origin must compute the whole value.
                let always = self.integer(1);
                self.exit_if(always, true, origin as i64);
                self.registers[register] = Held::Native(Kind::Integer, bits);
            }
        }
        for register in 0..self.registers.len() {
            if let Held::Borrowed(list) = self.registers[register] {
                self.add_reference(list);
                self.registers[register] = Held::Native(Kind::List, list);
            }
        }
    }

    /// Gets ready for the step in hand to have an effect. Guards may still follow.
    pub fn before_effect(&mut self) {
        self.settle();
        if self.snapshot.step != self.index || self.snapshot.registers != self.registers {
            self.take_snapshot(self.index);
        }
    }

    /// Writes the registers to the cells, and returns the address of a site that lists them.
    fn exit_site(&mut self, step: usize) -> ir::Value {
        let mut held = Vec::from_iter(
            self.registers
                .iter()
                .copied()
                .enumerate()
                .filter(|it| it.1 != Held::Boxed),
        );
        // A borrowed list gets its reference before the register that lends it is overwritten.
        held.sort_by_key(|it| !matches!(it.1, Held::Borrowed(_)));
        let stores = held
            .into_iter()
            .enumerate()
            .map(|(cell, (register, held))| {
                (register, self.write_cell(cell, held, register, true))
            });
        let stores = stores.collect();
        let site = Rc::new(ExitSite {
            function: self.id,
            step,
            stores,
        });
        self.shared.code.exit_sites.push(site.clone());
        self.integer(Rc::as_ptr(&site).expose_provenance() as i64)
    }

    pub fn write_exits(&mut self) {
        for Snapshot {
            step,
            registers,
            exit,
        } in std::mem::take(&mut self.exits)
        {
            let Some(block) = exit else { continue };
            self.builder.switch_to_block(block);
            self.registers = registers;
            let (site, cause) = (self.exit_site(step), self.builder.block_params(block)[0]);
            self.call_helper(Helper::Exit, &[site, self.base, cause]);
            let mut returned = vec![self.builder.ins().iconst(I8, 1)];
            for (_, kind) in unboxed(self.results.as_deref().unwrap_or_default()) {
                returned.push(match kind {
                    Kind::Double => self.builder.ins().f64const(0.0),
                    _ => self.builder.ins().iconst(type_of(kind), 0),
                });
            }
            self.builder.ins().return_(&returned);
        }
    }
}
