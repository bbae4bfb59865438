# A tour of `rpn`, which evaluates an expression on a stack of its own.

rpn 2 3 + 6 ~ 7 * -

# A malformed expression is an answer, not an error.
rpn "1 + 2 + 3"

# Any number will do, and any built-in word on numbers.
rpn 3 dup * 4 dup * + sqrt 1/3 *

# The stack after each token, and the tree.
explain rpn 9 8 7 * * 4 5 - -

# A result has fields, and a variable may stand for a token.
12 -> side
(rpn $side 2 ^ 1 -) .infix print

# A made-up expression, the same for everyone who uses this seed.
rpn --random 7 --size 15
