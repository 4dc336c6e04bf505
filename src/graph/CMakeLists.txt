sogtest_layer(graph USES model support)
