local n, parent = 1000000, {}
for i = 0, n - 1 do parent[i] = i end
local function root(x)
  while parent[x] ~= x do
    parent[x] = parent[parent[x]]
    x = parent[x]
  end
  return x
end
local seed, groups = 1, n
for _ = 1, 1500000 do
  seed = seed * 48271 % 2147483647
  local a = root(seed % n)
  local b = root(math.floor(seed / 1000) % n)
  if a ~= b then parent[a], groups = b, groups - 1 end
end
print(groups)
