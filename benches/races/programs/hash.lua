local x, total = 88172645463325252ULL, 0
for _ = 1, 30000000 do
  x = bit.bxor(x, bit.lshift(x, 13))
  x = bit.bxor(x, bit.rshift(x, 7))
  x = bit.bxor(x, bit.lshift(x, 17))
  total = total + tonumber(bit.band(x, 255))
end
print(total)
