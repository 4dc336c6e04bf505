sogtest_layer(report
  USES
    suite
    plan
    conformance
  LIBRARIES
    pugixml::pugixml
)
