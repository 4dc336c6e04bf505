sogtest_layer(sog USES symbolic)
