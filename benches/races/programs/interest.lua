local function months(cents)
  local count = 0
  while cents > 0 do
    cents = cents + math.floor((cents * 45 + 5000) / 10000) - 85025
    count = count + 1
  end
  return count
end
local total = 0
for i = 1, 100000 do total = total + months(i * 37 + 6000000) end
print(total)
