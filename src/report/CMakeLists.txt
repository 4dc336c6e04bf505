sogtest_layer(report USES conformance LIBRARIES pugixml::pugixml)
