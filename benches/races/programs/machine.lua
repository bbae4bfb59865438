local program = { { "push", 3 }, { "add", 0 }, { "push", 7 }, { "mul", 0 }, { "push", 1000003 }, { "mod", 0 } }
local values = { 1 }
for _ = 1, 500000 do
  for _, instruction in ipairs(program) do
    local op, n = instruction[1], instruction[2]
    if op == "push" then
      values[#values + 1] = n
    else
      local b, a = table.remove(values), table.remove(values)
      values[#values + 1] = op == "add" and a + b or op == "mul" and a * b or a % b
    end
  end
end
print(values[#values])
