local parts = {}
for i = 1, 20000 do parts[i] = i end
local text, total = table.concat(parts, " "), 0
for shift = 1, 20 do
  local out = {}
  for i = 1, #text do out[i] = string.char(text:byte(i) + shift) end
  total = total + #table.concat(out)
end
print(total)
