// The syntax of ../reckon.ebnf. It is a little more lenient: tokens need no space between them, a list may
// mix keys with plain items, and a keyword that is out of place is a name. The language server reports those mistakes.

const { patterns, spellings } = require("./tables.json");

/** The characters that end a bare token, for a negated class. */
const DELIMITERS = String.raw`\p{White_Space}\[\]{}()",`;
const BARE = `[^${DELIMITERS}]`;

/** @param {string} pattern */
const regex = (pattern) => new RustRegex(pattern);

/**
 * Any of these spellings, in any letter case.
 * @param {string} spaced
 */
const anyOf = (spaced) => regex(`(?i:${spaced.replace(/[+*?^|]/g, "\\$&").replaceAll(" ", "|")})`);

/** @param {RuleOrLiteral} rule */
const touching = (rule) => token.immediate(prec(1, rule));

/** @param {string} excluded The characters that it cannot start with. */
const touchingArgument = (excluded) => alias(touching(regex(`[^${DELIMITERS}${excluded}]${BARE}*`)), sym("argument"));

const unusedKeywords = new Set(spellings.keywords.split(" "));

/**
 * A token for any of these keywords.
 * @param {string} spaced
 */
function spelt(spaced) {
  for (const spelling of spaced.split(" ")) unusedKeywords.delete(spelling);
  return anyOf(spaced);
}

/** @param {string} spaced */
const keyword = (spaced) => alias(spelt(spaced), sym("keyword"));

/** @param {RuleOrLiteral} part */
const listOf = (part) => seq("[", repeat(choice(part, ",")), "]");

module.exports = grammar({
  name: "reckon",

  // A line break is white space wherever a statement cannot end.
  extras: ($) => [regex(String.raw`\p{White_Space}`), $.comment],

  // After the block of an `if`, `elif` is a user's name unless a block follows.
  conflicts: ($) => [[$.if]],

  rules: {
    script: ($) => seq(repeat(seq(optional($.statement), /[\r\n]/)), optional($.statement)),

    statement: ($) => choice(seq(repeat1($._line_prefix), optional($._body)), $._body),
    _body: ($) => choice(seq(optional($._command_prefix), $.command), repeat1($._item)),
    _line_prefix: ($) => alias(anyOf(spellings.linePrefixes), $.command_name),
    _command_prefix: ($) => alias(anyOf(spellings.commandPrefixes), $.command_name),

    _item: ($) => choice($.number, $._other_item),
    _other_item: ($) =>
      choice(
        $.boolean,
        $.text,
        $.raw_text,
        $.backquoted_text,
        $.template,
        $.operator,
        $._word,
        alias(choice(spelt("try"), spelt("elif")), $.name),
        $.field,
        $.list,
        $.solver_call,
        $.assignment,
        $.definition,
        $.if,
        $.try,
        $.loop,
        $.call,
        keyword("break return"),
      ),

    _word: ($) =>
      choice(
        $.builtin,
        $.name,
        keyword("continue"),
        alias(spelt("memo"), $.name),
        alias(anyOf(spellings.commandPrefixes), $.name),
      ),

    // A map is a list with keys.
    list: ($) => listOf(choice($._list_item, $.key)),
    _list_item: ($) => choice(alias(regex(patterns.literalInList), $.number), $._other_item, ":"),

    assignment: ($) => seq(alias(spelt("->"), "->"), $._target),
    _target: ($) => choice($.name, $.pattern),
    pattern: ($) => listOf($._target),

    definition: ($) => prec(1, seq(optional(keyword("memo")), keyword("def"), field("name", $.name), $.body)),
    body: ($) => seq(optional($.parameters), $.block),
    parameters: ($) => seq("(", repeat(choice($._target, $.signature)), ")"),
    signature: ($) => seq("{", field("name", $.name), repeat($._label), "--", repeat($._label), "}"),
    _label: ($) => alias($.name, $.label),

    block: ($) => seq("{", repeat($._item), "}"),
    if: ($) => seq(keyword("if"), $.block, repeat(seq(keyword("elif"), $.block, $.block)), optional($._else)),
    try: ($) => seq(keyword("try"), $.block, $._else),
    _else: ($) => seq(keyword("else"), $.block),
    loop: ($) => seq(choice(seq(keyword("while"), $.block), keyword("times for each map filter")), $.block),
    call: ($) => seq($._word, repeat1($.block)),

    solver_call: ($) => seq("(", $.command, ")"),
    command: ($) => seq($.command_name, repeat($._argument)),
    _argument: ($) => choice($.argument, $.option, $._value, ","),
    _value: ($) => choice($.file, $._plain_value),
    _plain_value: ($) => choice($.variable, $.text, $.raw_text, $.argument_list),
    argument_list: ($) => choice(seq("[", repeat($._argument), "]"), seq("{", repeat($._argument), "}")),
    option: ($) => seq($.option_name, optional(seq(touching("="), choice(touchingArgument("@$"), $._value)))),
    file: ($) => seq("@", choice(touchingArgument("$"), $._plain_value)),
    variable: ($) => seq("$", $.name, repeat(alias(touching(regex(`\\.${patterns.name}`)), $.field))),

    text: ($) => seq('"', repeat(choice(touching(/[^"\\\r\n]+/), $.escape)), touching('"')),
    template: ($) =>
      seq(
        '$"',
        repeat(choice(touching(/[^"\\{}\r\n]+/), $.escape, alias(touching(choice("{{", "}}")), $.escape), $.hole)),
        touching('"'),
      ),
    hole: ($) => seq(touching("{"), repeat($._item), optional($.format), "}"),
    format: () => /:[^}\r\n]*/,
    escape: () => touching(/\\([nrt"\\]|u\{[0-9a-fA-F]+\})/),
    raw_text: () => regex(String.raw`"""[\p{White_Space}--\n]*\n("{0,2}([^"\n][^\n]*)?\n)*"""`),
    backquoted_text: () => /`[^`\r\n]*`/,

    // Of two tokens that match as much, the earlier one wins.
    comment: () => /#[^\r\n]*/,
    number: () => regex(patterns.literal),
    boolean: () => spelt("true false"),
    operator: () => anyOf(spellings.operators),
    command_name: () => anyOf(spellings.commands),
    builtin: () => anyOf(spellings.words),
    name: () => regex(patterns.name),
    key: () => regex(`${patterns.name}:`),
    field: () => regex(`\\.${patterns.name}`),
    option_name: () => token(prec(1, regex(`--\\p{Alphabetic}[^${DELIMITERS}=]*`))),
    argument: () => regex(`[^${DELIMITERS}@$#]${BARE}*`),
  },
});

if (unusedKeywords.size > 0) throw new Error(`no rule has the keywords ${[...unusedKeywords]}`);
