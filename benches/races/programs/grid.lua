local n, a, b, t = 1500, {}, {}, {}
for i = 1, n do a[i], b[i] = i * i % 13, i * 7 % 11 end
for i = 0, n do
  t[i] = {}
  for j = 0, n do t[i][j] = 0 end
end
for i = 1, n do
  for j = 1, n do
    if a[i] == b[j] then
      t[i][j] = t[i - 1][j - 1] + 1
    else
      local up, left = t[i - 1][j], t[i][j - 1]
      t[i][j] = up > left and up or left
    end
  end
end
print(t[n][n])
