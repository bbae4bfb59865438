local function permute(xs, n, visit)
  if n == 1 then return visit(xs) end
  for round = 1, n do
    local i = n % 2 == 0 and round or 1
    permute(xs, n - 1, visit)
    xs[i], xs[n] = xs[n], xs[i]
  end
end
local function flips(original)
  local xs, count = { unpack(original) }, 0
  while xs[1] ~= 0 do
    local i, j = 1, xs[1] + 1
    while i < j do xs[i], xs[j], i, j = xs[j], xs[i], i + 1, j - 1 end
    count = count + 1
  end
  return count
end
local total = 0
permute({ 0, 1, 2, 3, 4, 5, 6, 7, 8 }, 9, function(xs) total = total + flips(xs) end)
print(total)
