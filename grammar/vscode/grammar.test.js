const assert = require("node:assert/strict");
const { readFileSync } = require("node:fs");
const { test } = require("node:test");
const oniguruma = require("vscode-oniguruma");
const { Registry } = require("vscode-textmate");

const engine = readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"));
const loading = new Registry({
  onigLib: oniguruma.loadWASM(engine).then(() => oniguruma),
  loadGrammar: async () => require("./reckon.tmLanguage.json"),
}).loadGrammar("source.reckon");

/** Each token that has a scope, with the first two parts of its innermost one. */
async function scopes(code) {
  const grammar = await loading;
  let state = null;
  return code.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens
      .filter((token) => token.scopes.length > 1)
      .map((token) => {
        const scope = token.scopes.at(-1).split(".").slice(0, 2).join(".");
        return `${line.slice(token.startIndex, token.endIndex).trim()} ${scope}`;
      });
  });
}

const cases = {
  "-2/7 0xFF 1_0.5e-3": ["-2/7 constant.numeric", "0xFF constant.numeric", "1_0.5e-3 constant.numeric"],
  "9.8m/s^2 3-4i $1,200.50 2024-03-01T12:30Z": [
    "9.8m/s^2 constant.numeric",
    "3-4i constant.numeric",
    "$1,200.50 constant.numeric",
    "2024-03-01T12:30Z constant.numeric",
  ],
  "5+ <= SWAP": ["5 constant.numeric", "+ keyword.operator", "<= keyword.operator", "SWAP support.function"],
  '`[#"` $"{{{5:>3}" dup': [
    '`[#"` string.quoted',
    '$" string.interpolated',
    "{{ constant.character",
    "{ meta.embedded",
    "5 constant.numeric",
    ":>3 constant.other",
    "} meta.embedded",
    '" string.interpolated',
    "dup support.function",
  ],
  "swapped 1+2 a#b my-dup": [],
  "true IF { x }# dup": ["true constant.language", "IF keyword.control", "# dup comment.line"],
  "def größe(a) { -> b? }": [
    "def storage.type",
    "größe entity.name",
    "a variable.parameter",
    "-> keyword.operator",
    "b? variable.other",
  ],
  '"\\n\\q#\ndup': [
    '" string.quoted',
    "\\n constant.character",
    "\\q invalid.illegal",
    "# string.quoted",
    "dup support.function",
  ],
  '"""\n dup """\n""" len': ['""" string.quoted', 'dup """ string.quoted', '""" string.quoted', "len support.function"],
  "time circle if --k=$x @f # c\ndup": [
    "time support.class",
    "circle support.class",
    "if string.unquoted",
    "--k= constant.other",
    "$x variable.other",
    "@ keyword.operator",
    "f string.unquoted",
    "# c comment.line",
    "dup support.function",
  ],
  "circle [\ndup\n]\ndup": ["circle support.class", "dup string.unquoted", "dup support.function"],
  "explain 1 (mhing dup) .answer": [
    "explain support.class",
    "1 constant.numeric",
    "mhing support.class",
    "dup string.unquoted",
    ".answer variable.other",
  ],
  "[\nset dup\n]": ["dup support.function"],
  "[if: 1,2 true: dup 5km: a]": [
    "if support.type",
    ": punctuation.separator",
    "1 constant.numeric",
    "2 constant.numeric",
    "true constant.language",
    ": punctuation.separator",
    "dup support.function",
    "5km constant.numeric",
  ],
  "[1,2,3]": ["1 constant.numeric", "2 constant.numeric", "3 constant.numeric"],
  "-> [len [b]] len": ["-> keyword.operator", "len variable.other", "b variable.other", "len support.function"],
  "def g([x] {f a -- b} n) { dup }": [
    "def storage.type",
    "g entity.name",
    "x variable.parameter",
    "f variable.parameter",
    "a entity.name",
    "b entity.name",
    "n variable.parameter",
    "dup support.function",
  ],
  '$"{{{len:>6}{2:.1}" `\\` dup': [
    '$" string.interpolated',
    "{{ constant.character",
    "{ meta.embedded",
    "len support.function",
    ":>6 constant.other",
    "} meta.embedded",
    "{ meta.embedded",
    "2 constant.numeric",
    ":.1 constant.other",
    "} meta.embedded",
    '" string.interpolated',
    "`\\` string.quoted",
    "dup support.function",
  ],
};

const literals = "(3+4i)ohm 4.7kΩ 15% 1.234,56 1,234.5e3 €12,50 $-5 2024-03-01t12:30z 2024-03-01[Europe/Paris]";
for (const literal of literals.split(" ")) {
  test(literal, async () => assert.deepEqual(await scopes(literal), [`${literal} constant.numeric`]));
}

for (const [code, expected] of Object.entries(cases)) {
  test(JSON.stringify(code), async () => assert.deepEqual(await scopes(code), expected));
}
