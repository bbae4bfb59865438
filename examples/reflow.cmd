# A tour of `reflow`, on a two-column article as `pdftotext -layout` writes it.
# For a PDF of your own: reckon -e 'reflow @paper.pdf --markdown'

# The paragraphs in reading order, then the pages with what was found on them.
explain reflow @data/tide-mill.txt

# What was left out.
(reflow @data/tide-mill.txt) -> article
article .dropped print

# The answer is a list of texts. The short ones are the headings.
article .answer filter { len 40 < } print

# How many words each paragraph has.
article .answer map { tokens len } chart
