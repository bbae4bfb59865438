-- Drives the server from Neovim, set up as this folder sets it up. .ci/editors runs it.

local folder = vim.fn.tempname() .. " é"
vim.fn.mkdir(folder)
vim.fn.writefile({ "# Squares.", "def sq { dup * }" }, folder .. "/lib.rpn")
vim.fn.writefile({ "load lib.rpn", '"😀"   3 swpa drop', "sq" }, folder .. "/main.rpn")

local function expect(what, expected, find)
  local function is_met()
    return vim.deep_equal(find(), expected)
  end
  assert(vim.wait(20000, is_met, 20), what .. ": " .. vim.inspect(find()))
  io.stdout:write("ok ", what, "\n")
end

local function lines()
  return vim.api.nvim_buf_get_lines(0, 0, -1, true)
end

local function culprits()
  return vim.tbl_map(function(fault)
    return lines()[fault.lnum + 1]:sub(fault.col + 1, fault.end_col)
  end, vim.diagnostic.get(0))
end

local function hints()
  return vim.tbl_map(function(shown)
    return shown.inlay_hint.label
  end, vim.lsp.inlay_hint.get({ bufnr = 0 }))
end

vim.cmd.edit(vim.fn.fnameescape(folder .. "/main.rpn"))
expect("diagnostics", { "swpa" }, culprits)

vim.api.nvim_win_set_cursor(0, { 2, 12 })
vim.lsp.buf.code_action({ apply = true })
expect("quick fix", {}, culprits)

vim.lsp.buf.format({ timeout_ms = 20000 })
expect("formatting", { "load lib.rpn", '"😀" 3 swap drop', "sq" }, lines)

vim.api.nvim_buf_set_lines(0, -1, -1, true, { "tictactoe OX. ... ..." })
expect("inlay hints", { "⇒ empty", "⇒ 3", "⇒ 9", "answer: FIRST" }, hints)

expect("semantic tokens", "function", function()
  return vim.tbl_get(vim.lsp.semantic_tokens.get_at_pos(0, 2, 0) or {}, 1, "type")
end)

vim.api.nvim_win_set_cursor(0, { 3, 0 })
vim.lsp.buf.hover()
expect("hover", true, function()
  local window = vim.b.lsp_floating_preview
  local shown = window and vim.api.nvim_buf_get_lines(vim.fn.winbufnr(window), 0, -1, true)
  return shown and vim.list_contains(shown, "Squares.")
end)

vim.lsp.buf.rename("square")
expect("rename", "square", function()
  return lines()[3]
end)

vim.lsp.buf.definition()
expect("definition", "def square { dup * }", vim.api.nvim_get_current_line)

expect("tree-sitter colours", "keyword", function()
  return vim.tbl_get(vim.treesitter.get_captures_at_pos(0, 1, 0), 1, "capture")
end)

vim.fn.writefile({ "1", "[", "  2", "]" }, folder .. "/list.rpn")
vim.cmd.edit(vim.fn.fnameescape(folder .. "/list.rpn"))
vim.wo.foldmethod = "expr"
expect("folds", { 0, 1 }, function()
  return { vim.fn.foldlevel(1), vim.fn.foldlevel(3) }
end)

expect("`.cmd` is opt-in", false, function()
  return vim.filetype.match({ filename = "run.cmd", contents = { "" } }) == "reckon"
end)
