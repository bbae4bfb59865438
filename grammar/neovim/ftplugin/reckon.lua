vim.bo.comments = ":#"
vim.bo.commentstring = "# %s"
vim.bo.expandtab = true
vim.bo.shiftwidth = 2
vim.opt_local.iskeyword:append({ "-", "?" })
vim.b.undo_ftplugin = "setlocal comments< commentstring< expandtab< shiftwidth< iskeyword<"
