local function firsts(xs, k)
  if k > #xs then return xs[1] end
  local total = 0
  for i = k, #xs do
    xs[k], xs[i] = xs[i], xs[k]
    total = total + firsts(xs, k + 1)
    xs[k], xs[i] = xs[i], xs[k]
  end
  return total
end
print(firsts({ 1, 2, 3, 4, 5, 6, 7, 8, 9 }, 1))
