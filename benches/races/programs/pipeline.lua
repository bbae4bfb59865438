local function map(xs, f)
  local out = {}
  for i = 1, #xs do out[i] = f(xs[i]) end
  return out
end
local function filter(xs, f)
  local out, n = {}, 0
  for i = 1, #xs do
    if f(xs[i]) then n = n + 1 out[n] = xs[i] end
  end
  return out
end
local function fold(xs, a, f)
  for i = 1, #xs do a = f(a, xs[i]) end
  return a
end
local xs, total = {}, 0
for i = 1, 100000 do xs[i] = i end
for k = 1, 100 do
  local kept = filter(map(xs, function(x) return x * k end), function(x) return x % 3 == 1 end)
  total = total + fold(kept, 0, function(a, x) return (a + x) % 1000003 end)
end
print(total)
