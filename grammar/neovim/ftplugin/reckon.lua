vim.bo.comments = ":#"
vim.bo.commentstring = "# %s"
vim.bo.expandtab = true
vim.bo.shiftwidth = 2
vim.opt_local.iskeyword:append({ "-", "?" })
vim.b.undo_ftplugin = "setlocal comments< commentstring< expandtab< shiftwidth< iskeyword<"

-- The parser is there if `grammar/install neovim` has been run.
if vim.treesitter.language.add("reckon") then
  vim.treesitter.start()
  vim.wo[0][0].foldexpr = "v:lua.vim.treesitter.foldexpr()"
  vim.b.undo_ftplugin = vim.b.undo_ftplugin .. " foldexpr< | call v:lua.vim.treesitter.stop()"
end
