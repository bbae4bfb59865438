local total = 0
for i = 1, 3000 do
  for j = 1, 3000 do total = total + i * j % 7 + math.floor((i + j) / 3) end
end
print(total)
