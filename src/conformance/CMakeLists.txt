sogtest_layer(conformance USES suite)
