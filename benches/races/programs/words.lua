local parts = {}
for i = 1, 2000 do parts[i] = "w" .. i * 37 % 1000 end
local line, total = table.concat(parts, " "), 0
for _ = 1, 300 do
  local kept = {}
  for word in line:gmatch("[^ ]+") do
    if #word > 3 then kept[#kept + 1] = word:upper() end
  end
  total = total + #table.concat(kept, ",")
end
print(total)
