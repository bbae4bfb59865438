; A later pattern overrides an earlier one. grammar/install renames the captures that differ in Helix.

(comment) @comment
(number) @number
(boolean) @boolean
(keyword) @keyword
[(operator) "->" "@"] @operator

[(text) (raw_text) (backquoted_text) (template) (argument)] @string
(escape) @string.escape
(format) @string.special

(name) @variable
(builtin) @function.builtin
(call (name) @function)
(definition name: (name) @function)
(parameters (name) @variable.parameter)
(parameters (pattern (name) @variable.parameter))
(signature name: (name) @variable.parameter)
(label) @type
[(field) (key)] @property

(command_name) @function.macro
(option_name) @attribute
(option (argument) @attribute)

["(" ")" "[" "]" "{" "}"] @punctuation.bracket
["," ":" "=" "--"] @punctuation.delimiter
"$" @punctuation.special
(hole ["{" "}"] @punctuation.special)
