# A tour of mhing: how many cards must a mahjong hand draw to win?

# The contest's notation. `mh` is a joker, which stands for any card.
mhing b1 b2 b3 c5 c5 mh d7 d8 dr dr wn ws we

# The same hand in mahjong notation.
mhing 123s55m78p77z124z mh

# With an unlimited supply, a fifth 1p would win. A real set has only four.
mhing 123456789m1111p --rules contest
mhing 123456789m1111p

# The nine gates wait on every tile of their suit.
(mhing 1112345678999m) .useful print

# A hand of 14 must discard, and `explain` ranks the choices.
explain mhing 3445m2468p23567s7z

# A short hand has called groups, whose tiles cannot be drawn again.
mhing 123m456p789s1z --called 111z

# A file has a hand on each line, and each field becomes a list.
mhing @data/hands.txt
ans .shanten print
