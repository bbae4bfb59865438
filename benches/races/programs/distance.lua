local function distance(a, b)
  local above = {}
  for j = 0, #b do above[j] = j end
  for i = 1, #a do
    local row = { [0] = i }
    for j = 1, #b do
      local cost = a:byte(i) == b:byte(j) and 0 or 1
      row[j] = math.min(above[j - 1] + cost, math.min(above[j], row[j - 1]) + 1)
    end
    above = row
  end
  return above[#b]
end
local function multiples(step)
  local parts = {}
  for i = 1, 1000 do parts[i] = i * step end
  return table.concat(parts)
end
print(distance(multiples(37), multiples(41)))
