local parts = {}
for i = 1, 300000 do parts[i] = i * i % 1000003 end
local text, counts = table.concat(parts), {}
for i = 1, #text - 3 do
  local key = text:sub(i, i + 3)
  counts[key] = (counts[key] or 0) + 1
end
local size, most = 0, 0
for _, count in pairs(counts) do size, most = size + 1, math.max(most, count) end
print(size + most)
