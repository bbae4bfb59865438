local x, total = 88172645463325252, 0
for _ = 1, 3000000 do
  x = x ~ (x << 13)
  x = x ~ (x >> 7)
  x = x ~ (x << 17)
  total = total + (x & 255)
end
print(total)
