(body) @local.scope

(definition name: (name) @local.definition.function)
(assignment (name) @local.definition.variable)
(pattern (name) @local.definition.variable)
(parameters (name) @local.definition.variable.parameter)
(parameters (pattern (name) @local.definition.variable.parameter))
(signature name: (name) @local.definition.variable.parameter)

; A user's name hides a built-in word.
[(name) (builtin)] @local.reference
