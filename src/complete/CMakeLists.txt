sogtest_layer(complete USES graph)
