local n = 220
local function matrix(k)
  local rows = {}
  for i = 1, n do
    local row = {}
    for j = 1, n do row[j] = (j * i + k) % 17 end
    rows[i] = row
  end
  return rows
end
local a, b, c, total = matrix(1), matrix(2), {}, 0
for i = 1, n do
  local row, out = a[i], {}
  for j = 1, n do
    local sum = 0
    for k = 1, n do sum = sum + row[k] * b[k][j] end
    out[j] = sum
  end
  c[i] = out
end
for i = 1, n do for j = 1, n do total = total + c[i][j] end end
print(total)
