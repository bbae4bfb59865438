local seen, size, x = {}, 0, 1
for _ = 1, 3000000 do
  x = x * 48271 % 2147483647
  local key = x % 200003 * 7919
  local old = seen[key]
  if not old then size = size + 1 end
  seen[key] = (old or 0) + 1
end
local total = 0
for key = 1, 3000000 do total = total + (seen[key] or 0) end
print(total + size)
