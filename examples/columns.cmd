# A tour of `columns`: text set side by side, read by one exact rule.

# Each argument is a row. The foot of a column does not end a paragraph; a blank row does.
columns "Read down     and go on." "the left," "then cross    Start anew." "the gutter"

# A notice printed by `pr -2`, with its columns and paragraphs marked.
explain columns @data/noticeboard.txt

# Where the columns lie: for each page, the first and last cell of each.
(columns @data/noticeboard.txt) .columns print

# Two blank cells part columns only if you say so.
columns "salt  oil" "rice  tea"
columns "salt  oil" "rice  tea" --gutter 2

# A made-up page, the same for everyone who uses this seed.
columns --random 3 --size 6
