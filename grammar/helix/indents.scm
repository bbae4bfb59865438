[(block) (list) (pattern) (parameters) (argument_list) (solver_call)] @indent

["}" "]" ")"] @outdent
