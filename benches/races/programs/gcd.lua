local function euclid(a, b)
  while b ~= 0 do a, b = b, a % b end
  return a
end
local total = 0
for i = 1, 1500 do
  for j = 1, 1500 do total = total + euclid(j, i) end
end
print(total)
