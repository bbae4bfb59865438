; For the nvim-treesitter plugin: Neovim itself does not indent by queries.

[(block) (list) (pattern) (parameters) (argument_list) (solver_call)] @indent.begin

["}" "]" ")"] @indent.branch @indent.end

(raw_text) @indent.auto
