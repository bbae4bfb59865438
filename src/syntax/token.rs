//! The lexer. Numbers, names and a command's bare words all end at the same characters, so they
//! are one kind of token here, and the parser tells them apart.

use logos::Logos;

use crate::diagnostic::Span;

/// A token and its place in its statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    /// What it is.
    pub kind: TokenKind,
    /// Where it is.
    pub span: Span,
}

/// The three pairs of brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bracket {
    /// `[ ]`
    Square,
    /// `{ }`
    Curly,
    /// `( )`
    Round,
}

impl Bracket {
    /// The opening and the closing character.
    pub fn characters(self) -> (char, char) {
        match self {
            Self::Square => ('[', ']'),
            Self::Curly => ('{', '}'),
            Self::Round => ('(', ')'),
        }
    }
}

/// Declares the keywords once, for the lexer and for help.
macro_rules! tokens {
    (
        reserved: $($keyword:ident $spelling:literal $form:literal $doc:literal,)+
        ; unreserved: $($other:literal $other_form:literal $other_doc:literal,)+
    ) => {
        /// A reserved word.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Keyword {
            $(#[doc = $doc] $keyword,)+
        }

        /// Each keyword's spelling, how it is used, and what it does.
        pub static KEYWORDS: &[(&str, &str, &str)] =
            &[$(($spelling, $form, $doc),)+ $(($other, $other_form, $other_doc),)+];

        /// The keywords that cannot be names. A user's name hides any other.
        pub static RESERVED: &[&str] = &[$($spelling,)+];

        /// The kinds of token.
        #[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
        #[logos(skip r"[^\S\r\n]+")]
        pub enum TokenKind {
            /// The end of a line.
            #[regex(r"\r\n|\n|\r")]
            Newline,
            /// From `#` to the end of the line.
            #[regex(r"#[^\r\n]*", allow_greedy = true)]
            Comment,
            /// An opening bracket.
            #[token("[", |_| Bracket::Square)]
            #[token("{", |_| Bracket::Curly)]
            #[token("(", |_| Bracket::Round)]
            Open(Bracket),
            /// A closing bracket.
            #[token("]", |_| Bracket::Square)]
            #[token("}", |_| Bracket::Curly)]
            #[token(")", |_| Bracket::Round)]
            Close(Bracket),
            /// A comma.
            #[token(",")]
            Comma,
            /// A text in quotes.
            #[regex(r#""([^"\\\r\n]|\\[^\r\n])*""#)]
            Text,
            /// A text whose line ends before its closing quote.
            #[regex(r#""([^"\\\r\n]|\\[^\r\n])*\\?"#)]
            UnclosedText,
            /// Three quotes. The splitter stretches this over the whole raw text.
            #[token(r#"""""#)]
            Raw,
            /// A text in backquotes, closed or not. Only the splitter makes one.
            Backquoted,
            /// A text with holes, closed or not. Only the splitter makes one.
            Template,
            /// A keyword, in any letter case.
            $(#[token($spelling, |_| Keyword::$keyword, priority = 9, ignore(case))])+
            Keyword(Keyword),
            /// Digits that are sure to fit a machine integer.
            #[regex(r"[0-9]{1,18}", priority = 9)]
            Integer,
            /// Anything else, up to the next space, bracket, quote or comma.
            #[regex(r#"[^\s\[\]{}()",#][^\s\[\]{}()",]*"#, priority = 1)]
            Atom,
        }
    };
}

tokens! {
    reserved:
    Arrow "->" "x -> name" "Pops a value into a variable, which is local inside a `def` and global elsewhere. `-> [a [b c]]` takes a list apart.",
    Def "def" "def name(a b) { ... }" "Defines a word. The names in parentheses, if any, are popped into locals first; `[x y]` there takes a list apart, and `{f x -- y}` is a block to call.",
    If "if" "c if { ... } else { ... }" "Runs the first block if a boolean is true, and otherwise the second, which is optional.",
    Else "else" "c if { ... } else { ... }" "Starts the block that runs when the condition of an `if` is false, or when the block of a `try` fails.",
    Times "times" "n times { ... }" "Runs a block n times.",
    For "for" "a b for { ... }" "Pushes each integer from a to b inclusive, and runs the block.",
    While "while" "while { c } { ... }" "Runs the second block for as long as the first leaves true.",
    Each "each" "xs each { ... }" "Pushes each item of a list, and runs the block.",
    Map "map" "xs map { ... }" "Makes a list of what the block turns each item into.",
    Filter "filter" "xs filter { ... }" "Makes a list of the items that the block turns into true.",
    Break "break" "break" "Leaves the innermost `times`, `for`, `while` or `each`.",
    Return "return" "return" "Leaves the word that is being defined.",
    True "true" "true" "The boolean true.",
    False "false" "false" "The boolean false.",
    ; unreserved:
    "elif" "c if { ... } elif { c } { ... } else { ... }" "Tests another condition if those before it were false, and runs its second block if that is true.",
    "continue" "continue" "Goes on with the next round of the loop that `break` would leave.",
    "try" "try { ... } else { ... }" "Runs the first block. If that fails, the second starts from the stack as it was, with the message on top.",
    "memo" "memo def name(a b) { ... }" "Defines a word that remembers its results. It cannot have outside effects.",
}
