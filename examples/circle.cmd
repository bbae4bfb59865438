# A tour of `circle`: wires between points on a ring, run inside or outside so that none cross.

# Two wires that cross can take a side each.
circle 0-2 1-3

# Three that all cross cannot, and `explain` proves that one must go.
explain circle 0-3 2-5 4-1

# The contest's form: first ends, second ends, and the number of points.
circle {4, 4, 4, 5, 5, 6} {6, 7, 8, 7, 8, 8} 10

# A file with two numbers a line, as a spreadsheet saves it.
circle @data/patch-panel.csv

# A result has fields. Take away the removed wires, and the rest fit.
ans .inside ans .outside concat -> kept
(circle $kept) .answer print

# Here the bound is one short, so the answer needs a search as well.
explain circle 23-12 16-20 8-11 2-9 0-4 17-1 7-19 5-22 6-13 14-21 10-18 3-15

# The base pairs of an RNA, in dot-bracket notation. Two kinds of bracket cannot hold them all.
circle "(((..[[[..{{..)))..]]]..}}"

# Made-up wires, the same for everyone who uses this seed.
circle --random 1 --size 30
