//! Reads `grammar/reckon.ebnf`, and follows it in the slow and obvious way.

use std::cell::RefCell;
use std::collections::HashMap;
use std::iter::Peekable;

use logos::Logos;

#[derive(Logos, Clone, Copy, Debug, PartialEq)]
#[logos(skip r"\s+|/\*([^*]|\*[^/])*\*/")]
enum Symbol<'a> {
    #[regex(r"\w+ *::=", |lexer| lexer.slice().trim_end_matches([' ', ':', '=']))]
    Head(&'a str),
    #[regex(r"\w+")]
    Rule(&'a str),
    #[regex(r#""[^"]+"|'[^']+'|\[[^\]]+\]|\\p\{\w+\}"#)]
    Terminal(&'a str),
    #[regex(r"[-|()*+?~]", |lexer| lexer.slice().chars().next())]
    Mark(char),
}

#[derive(Clone, Debug)]
pub enum Expression {
    Rule(&'static str),
    Spelling(&'static str),
    Class(&'static str),
    Touch,
    Choice(Vec<Expression>),
    Sequence(Vec<Expression>),
    Repeat(Box<Expression>),
    Except(Box<[Expression; 2]>),
}

/// What a rule is matched against.
#[derive(Clone, Copy)]
enum Input<'a> {
    Characters(&'a str),
    /// Each token, and whether it touches the one before.
    Tokens(&'a [(&'a str, bool)]),
}

pub struct Grammar {
    pub rules: HashMap<&'static str, Expression>,
    spelt: RefCell<HashMap<(&'static str, String), bool>>,
}

type Symbols = Peekable<std::vec::IntoIter<Symbol<'static>>>;

fn choice(symbols: &mut Symbols) -> Expression {
    let mut options = vec![sequence(symbols)];
    while symbols.next_if_eq(&Symbol::Mark('|')).is_some() {
        options.push(sequence(symbols));
    }
    Expression::Choice(options)
}

fn sequence(symbols: &mut Symbols) -> Expression {
    let mut parts = Vec::new();
    let continues = |next: &Symbol| !matches!(next, Symbol::Head(_) | Symbol::Mark('|' | ')'));
    while let Some(symbol) = symbols.next_if(continues) {
        let part = match symbol {
            Symbol::Rule(name) => Expression::Rule(name),
            Symbol::Terminal(text) if text.starts_with(['[', '\\']) => Expression::Class(text),
            Symbol::Terminal(text) => Expression::Spelling(&text[1..text.len() - 1]),
            Symbol::Mark('~') => Expression::Touch,
            Symbol::Mark('(') => (choice(symbols), symbols.next()).0,
            Symbol::Mark('-') => {
                Expression::Except([parts.pop().unwrap(), sequence(symbols)].into())
            }
            Symbol::Mark('?') => {
                Expression::Choice(vec![parts.pop().unwrap(), Expression::Sequence(Vec::new())])
            }
            Symbol::Mark('*') => Expression::Repeat(parts.pop().unwrap().into()),
            _ => Expression::Repeat(parts.last().unwrap().clone().into()),
        };
        parts.push(part);
    }
    Expression::Sequence(parts)
}

fn in_class(class: &str, character: char) -> bool {
    let members = match class {
        r"\p{XID_Start}" => return unicode_ident::is_xid_start(character),
        r"\p{XID_Continue}" => return unicode_ident::is_xid_continue(character),
        r"\p{Alphabetic}" => return character.is_alphabetic(),
        r"\p{White_Space}" => return character.is_whitespace(),
        _ => class[1..class.len() - 1].trim_start_matches('^'),
    };
    let codes = [("#xA", "\n"), ("#xD", "\r"), ("#x5B", "["), ("#x5D", "]")];
    let members = (codes.iter()).fold(members.to_string(), |all, (code, it)| all.replace(code, it));
    let members: Vec<_> = members.chars().collect();
    let spans = |it: &[char]| it[1] == '-' && (it[0]..=it[2]).contains(&character);
    let is_member =
        character != '-' && members.contains(&character) || members.windows(3).any(spans);
    is_member != class.starts_with("[^")
}

impl Grammar {
    pub fn read() -> Self {
        let lexer = Symbol::lexer(include_str!("../../grammar/reckon.ebnf"));
        let mut symbols = Vec::from_iter(lexer.map(Result::unwrap))
            .into_iter()
            .peekable();
        let mut rules = HashMap::new();
        while let Some(Symbol::Head(name)) = symbols.next() {
            rules.insert(name, choice(&mut symbols));
        }
        assert_eq!(symbols.next(), None);
        Self {
            rules,
            spelt: RefCell::default(),
        }
    }

    /// Whether `token` is what an upper-case rule spells out.
    pub fn spells(&self, rule: &'static str, token: &str) -> bool {
        let find = || self.ends(&self.rules[rule], Input::Characters(token), 1) >> token.len() == 1;
        *self
            .spelt
            .borrow_mut()
            .entry((rule, token.into()))
            .or_insert_with(find)
    }

    pub fn is_statement(&self, tokens: &[(&str, bool)]) -> bool {
        self.ends(&self.rules["statement"], Input::Tokens(tokens), 1) >> tokens.len() == 1
    }

    /// Where `expression` can end, given where it can start. Each is a set of positions, in bits.
    fn ends(&self, expression: &Expression, input: Input, starts: u128) -> u128 {
        if starts == 0 {
            return 0;
        }
        let each = |step: &dyn Fn(usize) -> u128| {
            let positions = (0..=starts.ilog2() as usize).filter(|at| starts >> at & 1 == 1);
            positions.fold(0, |ends, at| ends | step(at))
        };
        let token = |tokens: &[(&str, bool)], fits: &dyn Fn(&str) -> bool| {
            each(&|at| u128::from(tokens.get(at).is_some_and(|it| fits(it.0))) << (at + 1))
        };
        match (expression, input) {
            (Expression::Rule(name), Input::Tokens(tokens))
                if name.starts_with(char::is_uppercase) =>
            {
                token(tokens, &|it| self.spells(name, it))
            }
            (Expression::Rule(name), _) => self.ends(&self.rules[name], input, starts),
            (Expression::Spelling(word), Input::Tokens(tokens)) => {
                token(tokens, &|it| it.eq_ignore_ascii_case(word))
            }
            (Expression::Spelling(word), Input::Characters(text)) => each(&|at| {
                let found = text.get(at..at + word.len());
                u128::from(found.is_some_and(|it| it.eq_ignore_ascii_case(word)))
                    << (at + word.len())
            }),
            (Expression::Class(class), Input::Characters(text)) => each(&|at| {
                let next = text[at..].chars().next().filter(|&it| in_class(class, it));
                next.map_or(0, |it| 1 << (at + it.len_utf8()))
            }),
            (Expression::Touch, Input::Tokens(tokens)) => {
                each(&|at| u128::from(tokens.get(at).is_some_and(|it| it.1)) << at)
            }
            (Expression::Choice(options), _) => {
                (options.iter()).fold(0, |ends, option| ends | self.ends(option, input, starts))
            }
            (Expression::Sequence(parts), _) => {
                (parts.iter()).fold(starts, |starts, part| self.ends(part, input, starts))
            }
            (Expression::Repeat(part), _) => {
                starts | self.ends(expression, input, self.ends(part, input, starts) & !starts)
            }
            (Expression::Except(pair), _) => each(&|at| {
                self.ends(&pair[0], input, 1 << at) & !self.ends(&pair[1], input, 1 << at)
            }),
            _ => panic!("{expression:?} is at the wrong level"),
        }
    }
}
