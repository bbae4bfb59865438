//! Finds the cells of packed lists, and remembers them until something may change a list's shape.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{self, Block, InstBuilder};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Translator;
use super::registers::{TRUSTED, type_of};
use crate::value::Packing;
use crate::vm::native::kind::Kind;
use crate::vm::native::raw::ListOffsets;

/// Where to go if a list is not as expected: to an exit, or to a block that does the step slowly.
pub(super) type Otherwise = Option<Block>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Position {
    /// It counts from the end if it is negative.
    Known(i64),
    /// It must not be negative.
    Computed(ir::Value),
}

/// What has been checked of some lists, and loaded from them.
#[derive(Default)]
pub(super) struct Views {
    /// The length and the first item's address, for a list whose items are of one kind.
    packed: FxHashMap<(ir::Value, Kind), [ir::Value; 2]>,
    unshared: FxHashSet<ir::Value>,
    /// The address of an item or, for a list in a list, the item itself.
    items: FxHashMap<(ir::Value, Kind, Position), ir::Value>,
}

impl Views {
    pub fn clear(&mut self) {
        *self = Self::default();
    }
}

pub(super) fn packing_for(kind: Kind) -> Option<Packing> {
    match kind {
        Kind::Integer => Some(Packing::Integers),
        Kind::Bool => Some(Packing::Bools),
        Kind::Double => Some(Packing::Doubles),
        Kind::List => Some(Packing::Lists),
        _ => None,
    }
}

impl Translator<'_, '_, '_> {
    pub fn offsets(&self) -> ListOffsets {
        self.shared.code.memory.lists
    }

    pub fn word_at(&mut self, list: ir::Value, offset: i32) -> ir::Value {
        self.builder.ins().load(I64, TRUSTED, list, offset)
    }

    pub fn require(&mut self, condition: ir::Value, otherwise: Otherwise) {
        let Some(slow) = otherwise else {
            return self.guard(condition);
        };
        let onward = self.builder.create_block();
        self.builder.ins().brif(condition, onward, &[], slow, &[]);
        self.builder.switch_to_block(onward);
    }

    pub fn require_unshared(&mut self, list: ir::Value, otherwise: Otherwise) {
        if self.views.unshared.insert(list) {
            let references = self.word_at(list, self.offsets().references);
            let is_only = self.builder.ins().icmp_imm_s(IntCC::Equal, references, 1);
            self.require(is_only, otherwise);
        }
    }

    /// The address that is `count` items of this kind past another.
    pub fn advanced(&mut self, address: ir::Value, count: ir::Value, kind: Kind) -> ir::Value {
        let offset = self
            .builder
            .ins()
            .ishl_imm_s(count, i64::from(type_of(kind).bytes().ilog2()));
        self.builder.ins().iadd(address, offset)
    }

    /// The length and the first item's address, of a list that must be packed for this kind.
    pub fn view(&mut self, list: ir::Value, kind: Kind, otherwise: Otherwise) -> [ir::Value; 2] {
        if let Some(&view) = self.views.packed.get(&(list, kind)) {
            return view;
        }
        let ListOffsets {
            packing,
            length,
            start,
            cells,
            ..
        } = self.offsets();
        let packing = self.builder.ins().load(I8, TRUSTED, list, packing);
        let wanted = packing_for(kind).map_or(-1, |packing| packing as i64);
        let is_packed = self.builder.ins().icmp_imm_s(IntCC::Equal, packing, wanted);
        self.require(is_packed, otherwise);
        let [length, start, cells] =
            [length, start, cells].map(|offset| self.word_at(list, offset));
        let view = [length, self.advanced(cells, start, kind)];
        self.views.packed.insert((list, kind), view);
        view
    }

    /// The address of the item, of this kind, that `path` leads to; or the item, if it is a list.
    /// If it is to change, no list on the way may be shared.
    pub fn locate(
        &mut self,
        mut list: ir::Value,
        path: &[Position],
        kind: Kind,
        changes: bool,
        otherwise: Otherwise,
    ) -> ir::Value {
        for (level, &position) in path.iter().enumerate() {
            if changes {
                self.require_unshared(list, otherwise);
            }
            let key = (
                list,
                if level + 1 == path.len() {
                    kind
                } else {
                    Kind::List
                },
                position,
            );
            list = self
                .views
                .items
                .get(&key)
                .copied()
                .unwrap_or_else(|| self.locate_one(key, otherwise));
            self.views.items.insert(key, list);
        }
        list
    }

    fn locate_one(
        &mut self,
        (list, kind, position): (ir::Value, Kind, Position),
        otherwise: Otherwise,
    ) -> ir::Value {
        let [length, first] = self.view(list, kind, otherwise);
        let index = match position {
            Position::Known(from_end @ ..0) => self.builder.ins().iadd_imm_s(length, from_end),
            Position::Known(index) => self.integer(index),
            Position::Computed(index) => index,
        };
        let is_inside = self
            .builder
            .ins()
            .icmp(IntCC::UnsignedLessThan, index, length);
        self.require(is_inside, otherwise);
        let address = self.advanced(first, index, kind);
        if kind == Kind::List {
            self.word_at(address, 0)
        } else {
            address
        }
    }
}
