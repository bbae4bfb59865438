local total = 0
for i = 1, 2000000 do
  local price = i % 1000 * 0.01 + 4.99
  if price > 10.001 then price = math.floor(price * 90 + 0.501) / 100 end
  total = total + price
end
print(string.format("%.2f", total))
