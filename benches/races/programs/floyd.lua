local n, d = 250, {}
for i = 1, n do
  d[i] = {}
  for j = 1, n do d[i][j] = i == j and 0 or (i * j + i) % 97 + 1 end
end
for k = 1, n do
  for i = 1, n do
    for j = 1, n do
      local via = d[i][k] + d[k][j]
      if via < d[i][j] then d[i][j] = via end
    end
  end
end
local total = 0
for i = 1, n do for j = 1, n do total = total + d[i][j] end end
print(total)
