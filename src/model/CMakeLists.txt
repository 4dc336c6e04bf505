sogtest_layer(model)
