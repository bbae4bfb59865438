local n = 1000
local function entry(i, j) return 1 / ((i + j) * (i + j + 1) / 2 + i + 1) end
local function times_matrix(v, a)
  local out = {}
  for i = 0, n - 1 do
    local sum = 0
    for j = 0, n - 1 do sum = sum + a(i, j) * v[j + 1] end
    out[i + 1] = sum
  end
  return out
end
local function swapped(i, j) return entry(j, i) end
local function times_both(v) return times_matrix(times_matrix(v, entry), swapped) end
local u, v = {}, nil
for i = 1, n do u[i] = 1 end
for _ = 1, 10 do
  v = times_both(u)
  u = times_both(v)
end
local uv, vv = 0, 0
for i = 1, n do uv, vv = uv + u[i] * v[i], vv + v[i] * v[i] end
print(string.format("%.9f", math.sqrt(uv / vv)))
