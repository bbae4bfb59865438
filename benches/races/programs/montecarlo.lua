local seed, hits = 1, 0
for _ = 1, 10000000 do
  seed = seed * 48271 % 2147483647
  local x = seed / 2147483647
  seed = seed * 48271 % 2147483647
  local y = seed / 2147483647
  if x * x + y * y < 1 then hits = hits + 1 end
end
print(hits)
