//! Words that take blocks, built in or the user's own.

use super::control::Enclosure;
use super::statement::StatementChecker;
use super::{Control, Effect, Op, Referent};
use crate::diagnostic::{Diagnostic, Span, count};
use crate::syntax::{Block, Loop};
use crate::words::{self, Action, BlockUse, Intrinsic};

impl StatementChecker<'_> {
    /// Checks a name that blocks follow.
    pub fn call_with_blocks(&mut self, name: Span, blocks: &[Block]) -> Option<Control> {
        let text = self.text(name);
        if let Some(callee) = self.callee(name) {
            self.expect_blocks(name, callee.blocks.len(), blocks)?;
            self.take(callee.effect.inputs, name);
            let blocks = blocks.iter().zip(&callee.blocks);
            let blocks = blocks
                .map(|(block, effect)| self.argument(block, *effect, text))
                .collect();
            self.give_results(&callee);
            return Some(Control::Call(callee.slot, blocks));
        }
        let Some(word) = words::find(text).filter(|_| !self.is_users_name(text)) else {
            self.name(name, &mut Vec::new());
            return self.expect_blocks(name, 0, blocks).and(None);
        };
        self.mention(name, Referent::Builtin, false);
        let is_logic = matches!(word.intrinsic, Some(Intrinsic::And | Intrinsic::Or));
        self.expect_blocks(name, usize::from(is_logic || word.block.is_some()), blocks)?;
        let (Action::WithBlock(block_use), Some((inputs, outputs))) = (word.action, word.block)
        else {
            let decisive = word.intrinsic == Some(Intrinsic::Or);
            return Some(Control::ShortCircuit(
                decisive,
                self.short_circuit(name, &blocks[0]),
            ));
        };
        self.take(word.inputs, name);
        let body = match block_use {
            BlockUse::Callback(_) => {
                let body = self.argument(
                    &blocks[0],
                    Effect {
                        inputs,
                        outputs: Some(outputs),
                    },
                    text,
                );
                self.flow.depth += word.outputs as isize;
                body
            }
            BlockUse::Stream(_) => self.loop_body(Loop::Each, &blocks[0]),
            BlockUse::Count | BlockUse::Search(_) => self.loop_body(Loop::Filter, &blocks[0]),
            BlockUse::Keys(_) | BlockUse::Update => self.loop_body(Loop::Map, &blocks[0]),
        };
        Some(Control::Word(word, body))
    }

    /// Reports the name at `name` unless it is followed by as many blocks as it takes.
    pub fn expect_blocks(&mut self, name: Span, wanted: usize, blocks: &[Block]) -> Option<()> {
        let (text, found) = (self.text(name), blocks.len());
        if wanted == found {
            return Some(());
        }
        let error = match wanted {
            0 => Diagnostic::new(format!("`{text}` takes no block"))
                .help("a list is written in `[ ]`, and a word is defined as `def name { ... }`"),
            _ => Diagnostic::new(format!(
                "`{text}` needs {} after it, not {found}",
                count(wanted, "block")
            ))
            .help(format_args!("write `{text}{}`", " { ... }".repeat(wanted))),
        };
        self.reject(blocks.get(wanted).map_or(name, |extra| extra.span), error);
        // The names inside are still resolved, for the editor.
        let faults = self.checker.errors.len();
        let any_effect = Effect {
            inputs: 0,
            outputs: None,
        };
        blocks
            .iter()
            .for_each(|block| drop(self.argument(block, any_effect, text)));
        self.checker.errors.truncate(faults);
        None
    }

    /// Checks a block that `word` will call, which has just the values that it is given.
    fn argument(&mut self, block: &Block, effect: Effect, word: &str) -> Vec<Op> {
        let (after, was_guess) = self.fork();
        let floor = self.floor.replace(after.depth);
        self.flow.depth += effect.inputs as isize;
        let ops = self.block(block, Enclosure::Argument).0;
        let wanted = after.depth + effect.outputs.unwrap_or(0) as isize;
        let rule = format!("`{word}` needs one that {effect}");
        self.balance(block, after.depth + effect.inputs as isize, wanted, &rule);
        (self.floor, self.flow) = (floor, after);
        self.flow.is_guess = was_guess;
        ops
    }
}
