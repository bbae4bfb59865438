# A tour of `partitions`: does every row fit exactly one rule?

# The contest's form. After the count of columns, each holds the integers 0 to 100.
partitions 2 "a>3" "a<=3 b>5" "b<6 a<=3"

# Other columns hold all reals unless they are declared, so a guess never hides a gap.
partitions "age<=17" "age>=18"
partitions "age<=17" "age>=18" --domain "age=0..150"

# Choices, `!=` and ranges, in a file with one rule a line.
partitions @data/routing.txt --domain "severity=critical|high|normal|low plan=enterprise|team|free hour=0..23"

# A decision table with an overlap and two gaps, and the rows that would fill those.
partitions @data/shipping-draft.csv --inputs "weight zone" --domain "weight=(0.0..1000.0] zone=home|europe|world"

# One from a French spreadsheet, with a title, semicolons and dotted dates. A day is missing.
explain partitions @data/tickets.csv --inputs "âge jour" --domain "âge=0..120"

# A DMN model: each table is checked under its own hit policy. One rule can never be chosen.
partitions @data/loan.dmn

# A workbook with merged cells, and FEEL in one of them.
partitions @data/discounts.xlsx --inputs "tier, order total"

# Gaps are constraints, so adding them to the rules completes the table.
(partitions 2 "a<50 b<50" "a>=80") -> draft
draft.input draft.gaps concat -> mended
partitions $mended

# A made-up tiling. About half of the seeds have one bound off by one.
partitions --random 4 --size 7
