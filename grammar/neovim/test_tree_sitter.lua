-- Holds the tree-sitter grammar to the real parser and word table: in every script of the project,
-- each byte must get a colour that agrees with the server's semantic token. .ci/editors runs it.

--- The captures that agree with each type of semantic token.
--- Only the checker can tell what a user's name stands for, or that it hides a built-in one.
local user_name = { "variable", "variable.parameter", "function", "function.builtin" }
local agreeing = {
  comment = { "comment" },
  string = { "string", "string.escape", "string.special", "property" },
  number = { "number" },
  keyword = { "keyword", "boolean" },
  operator = { "operator" },
  builtin = { "function.builtin" },
  macro = { "function.macro" },
  property = { "property" },
  enumMember = { "attribute" },
  ["function"] = user_name,
  variable = user_name,
  parameter = user_name,
}

--- The nodes that the queries colour in a way of their own.
local exceptions = { "->", "@", "$", "=", "continue", "ans", "true:", "false:", "null:" }

local reckon = vim.lsp.config.reckon --[[@as vim.lsp.ClientConfig]]
local client = assert(vim.lsp.get_client_by_id(assert(vim.lsp.start(reckon, { attach = false }))))
assert(vim.wait(20000, function()
  return client.initialized
end))
local legend = client.server_capabilities.semanticTokensProvider.legend
local highlights = assert(vim.treesitter.query.get("reckon", "highlights"))

---@return {row: integer, first: integer, last: integer, type: string}[]
local function semantic_tokens(name, text)
  local document = { uri = vim.uri_from_fname(vim.fs.abspath(name)) }
  local opened = { uri = document.uri, languageId = "reckon", version = 1, text = text }
  client:notify("textDocument/didOpen", { textDocument = opened })
  local method = "textDocument/semanticTokens/full"
  local data = assert(client:request_sync(method, { textDocument = document }, 60000)).result.data
  client:notify("textDocument/didClose", { textDocument = document })

  local tokens, row, column = {}, 0, 0
  for at = 1, #data, 5 do
    local rows, columns, length, type, modifiers = unpack(data, at, at + 4)
    row, column = row + rows, columns + (rows == 0 and column or 0)
    local is_builtin = legend.tokenModifiers[modifiers] == "defaultLibrary"
    type = is_builtin and "builtin" or legend.tokenTypes[type + 1]
    table.insert(tokens, { row = row, first = column, last = column + length - 1, type = type })
  end
  return tokens
end

--- The innermost capture at each byte offset.
local function colours(root, text)
  local found = {}
  for capture, node in highlights:iter_captures(root, text) do
    local _, _, start, _, _, stop = node:range(true)
    local is_exception = vim.list_contains(exceptions, text:sub(start + 1, stop):lower())
    for offset = start, stop - 1 do
      found[offset] = is_exception and "any" or highlights.captures[capture]
    end
  end
  return found
end

local function parse(text)
  return assert(vim.treesitter.get_string_parser(text, "reckon"):parse())[1]:root()
end

local faults, compared = {}, 0

local function compare(name, text)
  local root, lines, starts = parse(text), vim.split(text, "\n"), { 0 }
  for row, line in ipairs(lines) do
    starts[row + 1] = starts[row] + #line + 1
  end
  local function fault(row, message)
    table.insert(faults, ("%s: %s\n  %s"):format(name, message, lines[row + 1]))
  end
  if root:has_error() then
    local culprit = vim.iter(root:iter_children()):find(root.has_error) or root
    return fault(culprit:start(), "an error node")
  end
  local found = colours(root, text)
  for _, token in ipairs(semantic_tokens(name, text)) do
    compared = compared + 1
    for column = token.first, token.last do
      local colour = found[starts[token.row + 1] + column]
      if colour ~= "any" and not vim.list_contains(agreeing[token.type], colour) then
        fault(token.row, ("byte %d is %s, not %s"):format(column + 1, colour, token.type))
        break
      end
    end
  end
end

local function files(pattern)
  local found = vim.fn.glob(pattern, true, true)
  assert(#found > 0, "no " .. pattern)
  return ipairs(found)
end

assert(client.offset_encoding == "utf-8")
local scripts = { "examples/*.rpn", "examples/*.cmd", "tests/language/passing/*.rpn" }
vim.list_extend(scripts, { "benches/races/**/*.rpn", "grammar/tree-sitter/corners.rpn" })
for _, pattern in ipairs(scripts) do
  for _, path in files(pattern) do
    compare(path, table.concat(vim.fn.readfile(path), "\n"))
  end
end
for _, path in files("tests/cases/*.txt") do
  for _, case in ipairs(vim.fn.readfile(path)) do
    local code, output = case:match("^([^#].*) => (.*)$")
    if code and not (output == "error" or output:match("^error %d")) then
      compare(path, (code:gsub(" ⏎ ", "\n")))
    end
  end
end

local malformed = { "[1", "1 }", "if", "dup\n{ }", "try { }", "def { }", "-> 1", "1 { }" }
vim.list_extend(malformed, { '"a\nb"', '"\\q"', '$"{1"', "(1 2)", "1, 2", "def f({g}) { }" })
for _, text in ipairs(malformed) do
  if not parse(text):has_error() then
    table.insert(faults, "no error node in " .. text)
  end
end

-- A query that names a missing node does not compile.
for _, path in files("grammar/**/*.scm") do
  vim.treesitter.query.parse("reckon", table.concat(vim.fn.readfile(path), "\n"))
end

assert(#faults == 0, "\n" .. table.concat(faults, "\n"))
io.stdout:write(("ok %d tokens agree with the server's\n"):format(compared))
