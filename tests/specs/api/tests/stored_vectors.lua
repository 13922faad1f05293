spec.test("store keeps vectors exactly, also inside tables and in records", function()
  local value = { at = vec(0.1, -2, 1e-9), path = { vec(1, 2), { 1, 2, 3 } } }
  store.set("camp", value)
  store.set_record("far", vec(1, 2, 3))
  spec.equal({ store.get("camp"), store.get_record("far") }, { value, vec(1, 2, 3) })
end)

spec.test("a saved vector comes back in a later run", function()
  spec.equal(store.get("camp"), vec(1, 2.5, 3))
end, { saved = { camp = { ["$vector"] = { 1, 2.5, 3 } } } })

spec.test("store refuses what would not come back as it went in", function()
  spec.fails(function()
    store.set("camp", { at = vec(math.huge, 0) })
  end, "a finite vector")
  spec.fails(function()
    store.set("camp", { ["$vector"] = { 1, 2, 3 } })
  end, "kept for saving vectors")
end)
