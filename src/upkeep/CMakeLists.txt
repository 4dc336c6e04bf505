sogtest_layer(upkeep USES suite)
