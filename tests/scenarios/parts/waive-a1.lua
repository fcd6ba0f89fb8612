rule { name = "waive-a1", waive = { "keep-a1" } }
