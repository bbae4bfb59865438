local parts = {}
for i = 1, 200000 do parts[i] = tostring(i) end
local text, count = table.concat(parts), 0
for _ = 1, 4 do
  for i = 1, #text do if text:sub(i, i) == "7" then count = count + 1 end end
end
print(count)
