# A tour of `tictactoe`: who wins with best play?

# O has a corner, and X's reply on the edge loses.
tictactoe OX. ... ...

# An argument may be a field: the board after that move. In the REPL, `play` before it plays on.
tictactoe $ans.next

# `explain` marks the outcome of each move. Here X must keep out of the corners.
explain tictactoe O../.X./..O

# A board that no game can reach is an answer, with its reason.
tictactoe {"OOO", "XXX", "..."}

# A result has fields: X's best reply to a corner, and to an edge.
["O........" ".O......."] each { -> opening (tictactoe $opening) .move print }

# Larger boards: four in a row is a draw on 5x5, and one more column wins it.
tictactoe --size 5x5 --k 4
tictactoe --size 6x5 --k 4

# A position from a file.
tictactoe @data/four-in-a-row.txt --k 4

# A made-up game of five in a row, the same for everyone who uses this seed.
tictactoe --random 1 --size 8x8
