local function sort(xs)
  for i = 2, #xs do
    local j, item = i, xs[i]
    while j > 1 and xs[j - 1] > item do
      xs[j] = xs[j - 1]
      j = j - 1
    end
    xs[j] = item
  end
end
local seed, xs = 1, {}
for i = 1, 5000 do
  seed = seed * 48271 % 2147483647
  xs[i] = seed
end
sort(xs)
print(xs[2501])
