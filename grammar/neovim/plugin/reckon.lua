-- `.cmd` is left alone, because it also means a Windows batch file.
vim.filetype.add({ extension = { rpn = "reckon" } })
vim.lsp.enable("reckon")
