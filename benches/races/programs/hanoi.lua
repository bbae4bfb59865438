local function moves(n, from, to, via)
  if n == 0 then return 0 end
  return moves(n - 1, from, via, to) + moves(n - 1, via, to, from) + 1
end
print(moves(22, 1, 2, 3))
