local total = 0
for i = 1, 3000000 do total = total + math.sqrt(i) * math.sin(i) end
print(string.format("%.2f", total))
