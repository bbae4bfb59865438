local weights = {}
for i = 1, 26 do weights[i] = i * i % 37 + 1 end
local function ways(i, left)
  if left <= 0 or i > #weights then return left == 0 and 1 or 0 end
  return ways(i + 1, left) + ways(i + 1, left - weights[i])
end
print(ways(1, 200))
