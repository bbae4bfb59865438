local function quick(xs, low, high)
  if low >= high then return end
  local pivot, i, j = xs[math.floor((low + high) / 2)], low, high
  while i <= j do
    while xs[i] < pivot do i = i + 1 end
    while xs[j] > pivot do j = j - 1 end
    if i <= j then
      xs[i], xs[j] = xs[j], xs[i]
      i, j = i + 1, j - 1
    end
  end
  quick(xs, low, j)
  quick(xs, i, high)
end
local seed, xs = 1, {}
for i = 1, 500000 do
  seed = seed * 48271 % 2147483647
  xs[i] = seed
end
quick(xs, 1, #xs)
print(xs[250001])
