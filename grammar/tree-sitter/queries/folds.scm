[(block) (list) (argument_list) (solver_call) (raw_text)] @fold
