local total = 0
for i = 1, 500000 do total = total + math.sqrt(i) * math.sin(i) end
print(string.format("%.3f", total))
